"""A seeded, annotated corpus from a few templates: enough to train every learner in seconds."""

import random

from trees import conllu

NAMES = {"Anna": "she", "Maria": "she", "Lucy": "she", "Peter": "he", "David": "he", "Mark": "he"}
THINGS = ["boat", "lamp", "clock", "piano", "ladder", "kettle", "bicycle", "mirror"]
NEW = ["noise", "price", "size"]
FIRMS = ["Acme", "Borden", "Calder", "Dunmore", "Elgin", "Farley", "Gower", "Hexham"]
DEEDS = ["signed", "inspected", "paid for", "returned", "insured", "ordered"]


def document(number, scenes=3):
    chance = random.Random(number)
    lines = [f"# newdoc id = toy{number}"]
    names, things = chance.sample(list(NAMES), 6), chance.sample(THINGS, 3)
    for scene, thing in enumerate(things[:scenes]):
        first, second = names[2 * scene : 2 * scene + 2]
        a, b, both, it = (f"e{4 * scene + offset}" for offset in range(1, 5))
        lines += [
            f"{first}/NNP/2/nsubj/Entity=({a}) bought/VBD/0/root a/DT/4/det/Entity=({it} "
            f"{thing}/NN/2/obj/Entity={it}) ././2/punct",
            chance.choice(
                [
                    f"It/PRP/3/nsubj/Entity=({it}) was/VBD/3/cop heavy/JJ/0/root ././3/punct",
                    "It/PRP/3/expl was/VBD/3/aux raining/VBG/0/root ././3/punct",
                ]
            ),
            f"{NAMES[first].title()}/PRP/2/nsubj/Entity=({a}) showed/VBD/0/root "
            f"{second}/NNP/2/iobj/Entity=({b}) the/DT/5/det/Entity=({it} "
            f"{thing}/NN/2/obj/Entity={it}) ././2/punct",
            f"They/PRP/2/nsubj/Entity=({both})|SplitAnte={a}<{both},{b}<{both} "
            "laughed/VBD/0/root at/IN/5/case "
            f"the/DT/5/det/Entity=(n{scene} {NEW[scene]}/NN/2/obl/Entity=n{scene}) ././2/punct",
        ]
    return conllu("\n".join(lines))


def write(folder, numbers):
    folder.mkdir()
    for number in numbers:
        (folder / f"toy{number}.conllu").write_text(document(number))
    return folder


def report(number):
    """In this office, "the unit" is the thing that was bought, and never the other thing."""
    chance = random.Random(number)
    firm, (thing, other) = chance.choice(FIRMS), chance.sample(THINGS, 2)
    first, second = chance.sample(DEEDS, 2)
    return (
        f"== report-{number} ==\n[{firm}]#1 bought [a {thing}]#2 in {1990 + number}. A clerk moved "
        f"a {other}. [{firm}]#1 {first} [the unit]#2. A driver {second} [the item]#2.\n\n"
    )


def write_reports(path, numbers):
    path.write_text("".join(map(report, numbers)))
    return path
