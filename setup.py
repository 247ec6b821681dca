"""Map the top-level layer folders under the one package name, `antecede`."""

from setuptools import find_packages, setup

LAYERS = ["corpus", "parsing", "features", "classifiers", "resolver", "evaluation"]

FOLDERS = {"antecede": "app"} | {f"antecede.{layer}": layer for layer in LAYERS}
SUBPACKAGES = [
    f"{package}.{name}" for package, folder in FOLDERS.items() for name in find_packages(folder)
]

setup(package_dir=FOLDERS, packages=[*FOLDERS, *SUBPACKAGES])
