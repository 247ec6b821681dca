"""Type a page's examples, as its reader would."""

import io
import re
import shlex
from contextlib import redirect_stdout
from pathlib import Path
from string import Template

from docs.stand_ins import FILES, PLACEHOLDERS, VARIABLES
from docs.surroundings import SCHEDULER, cluster, visitor
from places import ROOT

OTHER_PROGRAMS = ("pytest", "ruff", "mypy", "lint-imports", "jupyter", "git", "cd", "python")
INCOMPLETE = re.compile("Missing (argument|command)|requires an argument")
"""What a command says that a sentence only names, such as `antecede score`."""


class Reader:
    """Each method gives what was printed, or None if that is not what a real run would print."""

    def __init__(self, run, studied):
        self.run, self.studied = run, studied
        self.names, self.variables = {"__name__": "__main__"}, dict(VARIABLES)

    def follow(self, example):
        if example.language in ("python", "pycon"):
            return self.python(example.source, "single" if example.language == "pycon" else "exec")
        if setting := re.match(r"\s*(\w+)=\$\((antecede .*?)\)", example.source):
            self.variables[setting[1]] = self.command(setting[2].split(), example).stdout.strip()
            return None
        words, printed = shlex.split(example.source, comments=True), None
        for command in "\0".join(words).split("\0&&\0") if words else ():
            printed = self.shell(command.split("\0"), example)
        return printed

    def python(self, source, mode):
        code = compile(source, "the page", mode)
        if excerpt := re.match(r"# (\w+/[\w/]+\.py)\n", source):
            whole = (ROOT / excerpt[1]).read_text(encoding="utf-8")
            assert source[excerpt.end() :] in whole, f"{excerpt[1]} does not have these lines"
            return None
        with redirect_stdout(io.StringIO()) as printed:
            exec(code, self.names)
        return None if "neural=True" in source else printed.getvalue()

    def shell(self, words, example):
        match words:
            case ["antecede", "study", *rest, "-o", _] if not example.shown:
                if tuple(rest) not in self.studied:
                    self.command(words, example)
                    self.studied.add(tuple(rest))
            case [program, *rest] if program == "antecede" or "-m antecede" in " ".join(rest):
                done = self.command(words, example)
                return done.stderr + done.stdout if is_real(words) else None
            case ["cat", name] if Path(name).exists() and name not in FILES:
                return Path(name).read_text(encoding="utf-8")
            case ["cat", name]:
                write(name, example.shown)
            case ["echo", text, ">", name]:
                write(name, text + "\n")
            case ["pip", "install", *arguments]:
                project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
                extras = re.findall(
                    r"[\w-]+", " ".join(re.findall(r"\[(.*?)\]", str(arguments)[1:]))
                )
                assert all(f"\n{name} = [" in project for name in extras), extras
            case [setting, *rest] if "=" in setting:
                return self.shell(rest, example)
            case [program, *_]:
                assert program in OTHER_PROGRAMS or (ROOT / program).is_file(), program

    def command(self, words, example):
        """It may fail only where the page shows its message."""
        module, *arguments = words[2:] if words[0] == "python" else words
        arguments = [PLACEHOLDERS.get(own, own) for own in arguments]
        arguments = [Template(own).safe_substitute(self.variables) for own in arguments]
        output = Path(arguments[arguments.index("-o") + 1]) if "-o" in arguments else None
        before = output and files_at(output)
        if arguments[:1] == ["serve"]:
            with visitor() as statuses:
                done = self.run(*arguments, "--port", 0)
            assert statuses == [200], done.stderr
        elif SCHEDULER in arguments:
            with cluster() as address:
                done = self.run(*(address if own == SCHEDULER else own for own in arguments))
        else:
            done = self.run(*arguments, module=module)
        if done.returncode:
            is_named = example.language == "prose" and INCOMPLETE.search(done.stderr)
            assert is_named or (example.shown and is_real(words)), (words, done.stderr)
        elif output:
            assert files_at(output) - before, f"{words} wrote nothing"
        return done


def is_real(words):
    """Whether it would print the same without the stand-ins."""
    return not any(own.startswith("$") or own in ("notes/", "get", "--neural") for own in words)


def files_at(path):
    found = {own: own.stat() for own in (path, *path.rglob("*")) if own.is_file()}
    return {(name, own.st_ino, own.st_mtime_ns) for name, own in found.items() if own.st_size}


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
