"""The kinds of good English, on real parses. The links are given, so only the wording is tried."""

import pytest
from linking import linked, replacements


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("We hired [a boat]. [It] leaked.", "The boat"),
        ("We hired [two boats]. [They] leaked.", "The two boats"),
        ("We hired [another boat]. [It] leaked.", "The other boat"),
        ("[Some villagers] complained. We calmed [them].", "the villagers"),
        ("[Foxes] are shy. We seldom see [them].", "foxes"),
        ("[Australian wines] sell well. We stock [them].", "Australian wines"),
        ("We like [The Hague]. We miss [it].", "The Hague"),
        ("We shop on [eBay]. [It] is cheap.", "eBay"),
        ("[Prime Minister Ida Holm] spoke. We heard [her].", "Ida Holm"),
        ("[Mrs. Ida Holm] spoke. We heard [her].", "Mrs. Ida Holm"),
        ("[Poor Ida] fell. We helped [her].", "Ida"),
        ("[Ida Holm, a baker in Hull,] spoke. We heard [her].", "Ida Holm"),
        ("[Ida Holm, 54, of Hull], spoke. We heard [her].", "Ida Holm"),
        ("[A 54-year-old woman] spoke. We heard [her].", "the woman"),
        ("[Newton himself] doubted the figures. [His] notes say so.", "Newton's"),
        ("[The girl who rang the bell] ran off. We saw [her].", "the girl"),
        ("[The edge of the pond] was icy. We avoided [it].", "the edge of the pond"),
        ("[The owner of the shop] left. [Her] dog stayed.", "The owner's"),
        ("[The class] met late. [Their] teacher waited.", "The class's"),
        ("[Ida and a porter] left. We followed [them].", "Ida and the porter"),
        ("[The Bakers Union] ([BU]) met. [Its] members sang.", "The Bakers Union's"),
        ("[Acme Inc.] was sold. Nobody missed [it].", "Acme Inc"),
        ("[My aunt] rang. [She] was lost.", "My aunt"),
        ('"[My aunt] rang," said Bo. [She] was lost.', "The aunt"),
        ("'[Your aunt] rang,' said Bo. [She] was lost.", "The aunt"),
        ('[My aunt] rang. "[She] is lost," said Bo.', "The aunt"),
        ("AL: [My aunt] rang.\nBO: Is [she] lost?", "the aunt"),
        ("— [My aunt] rang.\n\n— Is [she] lost?", "the aunt"),
        ("[Hull] is busy. [It] is a port.", "Hull"),
        ("[Hull] is busy. [It] is the largest port of the county.", "Hull"),
        ("[Ida] sang. We liked [her] New York shows.", "Ida's"),
        ("[Ida] drove off. [Her] Volvo was slow.", "Ida's"),
        ("[Ida] came in. Nobody greeted [her].", "Ida"),
        ("[Ida] spoke. No evidence supports [her] claim.", "Ida's"),
        ("[The key] is lost. Nobody knows where [it] is.", "the key"),
        ("[Ida] was kind. We gave [her] coat to a friend.", "Ida's"),
        ("[Bo] was praised for [his] part in the rescue.", "Bo's"),
        ("[The puma, or cougar], is a large cat. We fear [it].", "the puma"),
        ("[The serial number] is long. We copied [it].", "the serial number"),
        ("[The red variety] is sweet. We grow [it].", "the red variety"),
        ("[Norway] is rich. [It] is a member of NATO.", "Norway"),
        (
            "We support [the Red Cross]. A [Red Cross] nurse came. We thanked [it].",
            "the Red Cross",
        ),
        ("No agent may alter [this policy] or waive [its] terms.", "this policy's"),
        ("[The operator] stopped. We thanked [her].", "the operator"),
        ("[Holm] won. [Holm] wept. [Mary Holm] is 54. We like [her].", "Mary Holm"),
        ("[Ida] is away. We fed [her] cat.", "Ida's"),
        ("[Erik] sailed. [He] was lost. Poets praised [Viking Erik].", "Erik"),
        ("[Erik] sailed. [Erik] was lost. Poets praised [Viking Erik]. We miss [him].", "Erik"),
        ("[Last April miners] went on strike. We backed [them].", "miners"),
        ("[The May 1990 strike] failed. We regret [it].", "the May 1990 strike"),
        ("[June Holm] spoke. We heard [her].", "June Holm"),
        ("We met [al-Masri] in Cairo. We liked [him].", "al-Masri"),
        ("[The couple] moved out. [They] live in Hull.", "The couple"),
        ("[The staff] came early. [They] work hard.", "The staff"),
        ("We use [Acme]. [They] are reliable.", "Acme is"),
        ("I rang [the bank]. [They]'ve lost the form.", "The bank has"),
        ("[Duck Lake] is deep. [Its] neighbour is Swan Lake.", "Duck Lake's"),
        ("[Genetics] is young. We study [it].", "genetics"),
        ("Ida has [twins]. [They] are six.", "The twins"),
        ("[Both boys] ran home. We followed [them].", "the boys"),
        ("[The girls] won. The cup is [theirs].", "the girls'"),
        ("We met [Eva] yesterday.[she] was late.", "Eva"),
        ("Bo baked [buns]. We ate [them].", "the buns"),
        ("Bo always loved [horses]. [They] are gentle.", "Horses"),
        ("There were [ants] in the sink. We drowned [them].", "the ants"),
        ("[Drivers who speed] are fined. [They] pay at once.", "The drivers"),
        ("[Owls] hunt at night. Many of [them] are small.", "the owls"),
        ("Bo bought [milk]. [It] was sour.", "The milk"),
        ("Bo studied [medicine]. [It] was hard.", "Medicine"),
        ("[At least 40 monks] marched. We joined [them].", "the 40 monks"),
        ("[More than two hundred guests] came. We fed [them].", "the two hundred guests"),
        ("We asked [so many guests]. We fed [them].", "the guests"),
        ("[The Netherlands] is small. [Its] ports are large.", "The Netherlands'"),
        ("[James] left. [His] dog stayed.", "James's"),
        ("[Mom]'s birthday is near. We will ring [her].", "Mom"),
        ("[St Paul of Thebes] lived alone. Few saw [him].", "St Paul of Thebes"),
    ],
)
def test_a_name_is_good_english(marked, expected):
    assert replacements(marked) == [expected]


@pytest.mark.parametrize(
    "marked",
    [
        "[The bell] rang. [It] was Ida.",
        "[The bell] rang. [It] was a salesman.",
        "Who ate [the pie]? Was [it] the cat?",
        "[The bell] rang. [It]'s me.",
        "[The bus] is late, isn't [it]?",
        "[A driver] must carry [his] or [her] licence.",
        "[No driver] likes [his] car.",
        "[Most drivers] like [their] cars.",
        "[A driver] knows when [they] are tired.",
        "[A lot of drivers] came. We counted [them].",
        "[Ida] came in. We called [her] Ida.",
        "[The desk] is busy. Ask the [IT] staff.",
        '[The word] is short. We write "[it]" often.',
        "[The model] is small. It counts every *[it]* as one.",
        "[The list] is lazy. Call `sum([it])` now.",
        "[The list] is lazy.\n\n~~~\nprint [it]\n~~~\n",
        "[The list] is at https://example.org/[it]/x now.",
        "[The list] went to [it]@example.org today.",
        "[The list] is in [it].csv now.",
        "[`parse_all`] is slow. [It] reads the disk.",
        "[setup.py] is short. We edited [it].",
        "[https://example.org] is down. We tried [it].",
        "[Ida] met [Her] Royal Highness.",
        "[Bo] bowed. [His] Grace smiled.",
        "[Bo] served [his] lordship.",
        "[Bo] has read [His] Last Bow twice.",
        "[Ida] likes old films. [Her] Secret Summer is a comedy.",
        "[The band] never played Let [It] Be.",
        "[The buyer] may cancel. Each firm pays [its] own costs.",
        "[The seller] signed. Neither side admits that [it] was late.",
        "[Bo] runs the pool. No swimmer may leave [his] towel here.",
        "[The twins] came. Everyone brought [their] boots.",
        "[Ida] was ill. The nurse gave [her] aspirin.",
        "[Ida] was ill. The doctor prescribed [her] rest.",
        "[Bo] agreed. For [his] part, Al refused.",
        "Bring [a pen or a pencil]. We need [it].",
        "[Ida] was ill. We sent [her] flowers.",
        "[A loud explosion] shook the house. [She] woke.",
        "We use [Acme]. [They] are fast and charge little.",
        "We use [Acme]. [They] are the best plumbers.",
        "[This office] is friendly, and [its] good to know that.",
        "[Our bikes] are old. [Theirs] are new.",
        "Both sets of parents helped. [Hers] paid the deposit and [his] bought the sofa.",
    ],
)
def test_a_pronoun_stays_where_a_name_would_be_wrong(marked):
    assert replacements(marked) == []


def test_an_entity_that_is_both_it_and_he_is_named_only_for_the_first():
    assert replacements("[Holm College] grew. [It] moved. Later [he] retired.") == ["Holm College"]
    assert replacements("[Holm] led the war. [He] saw [its] end.") == ["Holm"]


def test_an_owner_is_named_too():
    assert replacements("{Ida} lost [{her} hat]. We found [it].") == ["Ida's", "Ida's hat"]
    assert replacements("We saw [her hat]. We took [it].") == ["the hat"]


def test_a_member_keeps_a_possessive_only_for_the_member_before_it():
    assert replacements("[{Ida} and {her} brother] left. [They] ran.")[-1] == "Ida and her brother"
    assert (
        replacements("{Eva} came. [Ida and {her} dog] left. [They] ran.")[-1] == "Ida and the dog"
    )


def test_a_name_is_given_in_full_or_short():
    text = "[Ida Holm] and {a small dog} came. [Holm] sat. [She] fed {it}."
    assert replacements(text) == ["Ida Holm", "the small dog"]
    assert replacements(text, name_form="short") == ["Holm", "the dog"]


def test_a_short_name_is_not_one_that_another_entity_bears():
    text = "[Ida Holm] met {Bo Holm}. [She] smiled."
    assert replacements(text, name_form="short") == ["Ida Holm"]


@pytest.mark.parametrize("key", ["Ida Holm", "holm", "the baker", 0])
def test_the_user_can_name_an_entity_by_any_phrase_or_its_id(key):
    text = "[Ida Holm] met {Bo}. [The baker] sat. [Holm] gave {him} [her] bun."
    assert replacements(text, names={key: "Person 1"}) == ["Bo", "Person 1's"]


def test_the_user_can_name_a_member_and_an_entity_that_has_only_pronouns():
    assert replacements("[{Ida} and Bo] left. [They] ran.", names={"Ida": "X"}) == ["X and Bo"]
    assert replacements("[She] left. [She] ran.") == []
    assert replacements("[She] left. [She] ran.", names={0: "the widow"}) == ["The widow"] * 2


STORY = "[Ida] woke. [She] fed [her] cat.\n\n[She] left. [She] took [her] bag."


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        (None, "Ida woke. Ida fed Ida's cat.\n\nIda left. Ida took Ida's bag."),
        ("sentence", "Ida woke. Ida fed her cat.\n\nIda left. Ida took her bag."),
        ("paragraph", "Ida woke. She fed her cat.\n\nIda left. She took her bag."),
        ([(10, 37)], "Ida woke. Ida fed her cat.\n\nShe left. She took her bag."),
    ],
)
def test_a_unit_gets_a_name_only_if_it_lacks_it(unit, expected):
    assert linked(STORY).resolved_text(once_per=unit) == expected


def test_a_description_does_not_count_as_the_name():
    text = "[Ida] woke.\n\n[The baker] fed [her] cat."
    assert replacements(text, once_per="paragraph") == ["Ida's"]


def test_each_chunk_gets_its_names_even_where_chunks_overlap():
    assert linked(STORY).resolved_chunks([(0, 26), (10, 37), (28, 55), (5, 5)]) == [
        "Ida woke. She fed her cat.",
        "Ida fed her cat.\n\nShe left.",
        "Ida left. She took her bag.",
        "",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"confidence": 80}, "from 0 to 1"),
        ({"confidence": float("nan")}, "from 0 to 1"),
        ({"once_per": "page"}, "sentence or paragraph"),
        ({"once_per": [(5, 2)]}, "not a chunk"),
        ({"once_per": (0, 9)}, "not a chunk"),
        ({"once_per": [(0, 999)]}, "ends after"),
        ({"name_form": "long"}, "full or short"),
        ({"names": {"Ida": " "}}, "Give some text"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        linked(STORY).edits(**options)
