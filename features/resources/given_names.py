"""Given names from many countries: how many of those who have each are men, and the short forms.

The shares are from Van Buskirk's `nomquamgender`. To write them again, give this module that
package's `name_data.json`: `python -m antecede.features.resources.given_names FILE`.
"""

import gzip
import json
import re
import sys
import unicodedata
from collections import defaultdict
from functools import cache
from pathlib import Path

_FILE = Path(__file__).with_name("given-names.tsv.gz")
"""On each line, a percentage of men and the names that have it."""
_FEWEST_SOURCES, _FEWEST_PEOPLE = 5, 50
"""Registers have a few surnames and slips among their given names."""
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae"})
_OF_MEN = """
    abraham:abe albert:bert alexander:alex,sandy alfred:alf,alfie andrew:andy,drew
    anthony:tony archibald:archie arthur:art,artie benjamin:ben,benny bernard:bernie
    charles:charlie,chuck christopher:chris daniel:dan,danny david:dave,davy donald:don
    douglas:doug edward:ed,eddie,ned,ted,teddy eugene:gene francis:frank,frankie
    frederick:fred,freddie gabriel:gabe geoffrey:geoff gerald:gerry,jerry gregory:greg henry:hank
    jacob:jake james:jamie,jim,jimmy jeffrey:jeff john:johnny jonathan:jon joseph:joe,joey
    joshua:josh kenneth:ken,kenny lawrence:larry leonard:len,lenny matthew:matt
    michael:mick,mickey,mike nathan:nate nathaniel:nat,nate nicholas:nick,nicky oliver:ollie
    patrick:paddy,pat peter:pete philip:phil phillip:phil raymond:ray richard:dick,rich,rick,ricky
    robert:bob,bobby,rob,robbie ronald:ron,ronnie russell:russ samuel:sam,sammy stanley:stan
    stephen:steve steven:steve stuart:stu theodore:ted,teddy,theo thomas:tom,tommy timothy:tim
    vincent:vince walter:walt william:bill,billy,will,willie zachary:zach,zack
"""
_OF_WOMEN = """
    abigail:abby alexandra:alex,sandy amanda:mandy angela:angie barbara:barb beverly:bev
    catherine:cathy,kate,katie,kitty charlotte:charlie,lottie christina:chris,tina
    christine:chris cynthia:cindy deborah:deb,debbie dorothy:dot,dottie eleanor:ellie
    elizabeth:bess,beth,betsy,betty,eliza,libby,liz,lizzie,lizzy florence:flo frances:fran,frankie
    gwendolyn:gwen isabel:izzy isabella:bella,izzy jacqueline:jackie jennifer:jen,jenny
    jessica:jess joanna:jo josephine:jo,josie judith:judy katherine:kate,kathy,katie,kitty
    kathleen:kathy kathryn:kate,kathy,katie kimberly:kim madeleine:maddie
    margaret:maggie,meg,peggy matilda:tilly megan:meg melanie:mel melissa:mel natalie:nat
    nicole:nicky,nikki olivia:liv pamela:pam patricia:pat,patty,trish penelope:penny
    rebecca:becca,becky samantha:sam,sammy sandra:sandy stephanie:steph susan:sue,susie
    theresa:tess valerie:val veronica:ronnie victoria:vicky
"""


def _by_short_form(names: str) -> dict[str, set[str]]:
    found = defaultdict[str, set[str]](set)
    for full, *forms in (re.split("[:,]", own) for own in names.split()):
        for form in forms:
            found[form].add(full)
    return dict(found)


LONG_FORMS = _by_short_form(_OF_MEN + _OF_WOMEN)
"""Of common English nicknames. Not of *Jack* or *Harry*, which are mostly names of their own."""
OF_ANYONE = _by_short_form(_OF_MEN).keys() & _by_short_form(_OF_WOMEN)
"""Short for a man's name and for a woman's, as *Sam* is. A register has the long forms."""


def share_of_men(name: str) -> float | None:
    """For a name in lower case, with or without its accents."""
    letters = unicodedata.normalize("NFKD", name.translate(_PLAIN))
    return _shares().get("".join(own for own in letters if not unicodedata.combining(own)))


@cache
def _shares() -> dict[str, float]:
    shares: dict[str, float] = {}
    for percent, *names in map(
        str.split, gzip.decompress(_FILE.read_bytes()).decode().splitlines()
    ):
        shares |= dict.fromkeys(names, int(percent) / 100)
    return shares


def _write(source: Path) -> None:
    names = defaultdict[int, list[str]](list)
    for name, (sources, people, women, *_) in sorted(json.loads(source.read_bytes()).items()):
        if name.isalpha() and sources >= _FEWEST_SOURCES and people >= _FEWEST_PEOPLE:
            names[round(100 * (1 - women))].append(name)
    lines = ("\t".join([str(percent), *own]) for percent, own in sorted(names.items()))
    _FILE.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    _write(Path(sys.argv[1]))
