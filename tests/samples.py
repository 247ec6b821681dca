"""One short story in each of the other formats."""

CONLL_2012 = """\
#begin document (tale); part 000
tale\t0\t0\tAnn\tNNP\t(TOP(S(NP*)\t-\t-\t-\tIvy\t*\t(0)
tale\t0\t1\tlost\tVBD\t(VP*\t-\t-\t-\tIvy\t*\t-
tale\t0\t2\ther\tPRP$\t(NP*\t-\t-\t-\tIvy\t*\t(1|(0)
tale\t0\t3\tmap\tNN\t*))))\t-\t-\t-\tIvy\t*\t1)

#end document
#begin document (tale); part 001
tale\t1\t0\tRain\tNN\t(TOP*)\t-\t-\t-\t-\t*\t(0)

#end document
"""

_BLANK = " _" * 8
CONLL_UA = f"""\
# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC IDENTITY BRIDGING
# newdoc id = tale
# turn_id = t1
# speaker = Ivy
1 Ann{_BLANK} (EntityID=1|MarkableID=m1|Min=1|SemType=dn|ElementOf=3) _ (EntityID=1-DD|MarkableID=d1
2 met{_BLANK} _ _ _
3 the{_BLANK} (EntityID=2|MarkableID=m2|Min=4|ElementOf=3 (MarkableID=m2|Rel=poss|MentionAnchor=m1 _
4 vet{_BLANK} ) ) )

5 They{_BLANK} (EntityID=3|MarkableID=m3|SemType=do) _ _
6 ran{_BLANK} _ _ _
7 for{_BLANK} _ _ _
8 it{_BLANK} (EntityID=4-Pseudo|MarkableID=m4|SemType=idiom) _ _
"""

JSONLINES = (
    '{"doc_key": "tale", "sentences": [["Ann", "lost", "her", "map"]], '
    '"speakers": [["Ivy", "Ivy", "Ivy", "Bo"]], "clusters": [[[0, 0], [2, 2]]], "genre": "nw"}\n'
)

DALI_PLURAL = (
    '{"doc_key": "tale", "sentences": [["Ann", "met", "Bo"], ["They", "ran"]], '
    '"speakers": [["-", "-", "-"], ["-", "-"]], "mentions": [[0, 0], [2, 2], [3, 3]], '
    '"clusters": [[0], [1], [2]], "plurals": [[2, 0], [2, 1]]}\n'
)

MAS_XML = """\
<?xml version="1.0"?>
<!DOCTYPE gnomedoc SYSTEM "absent.dtd">
<gnomedoc><header><title>Not text</title></header><body><section><p>
<s id="s1"><ne id="n1"><W Lpos="NNP">Ann</W></ne><W>met</W>
<ne id="n2"><W>the</W><nphead><W>vet</W></nphead></ne></s>
<s id="s2"><ne id="n3"><W>She</W></ne><W>said</W><ne id="n4"><W>they</W></ne><W>made</W>
<ne id="n5"><W>it</W></ne></s>
<PDante id="n3">
<interpretation><anchor type="DO" ante="n2" user_id="1"/><anchor type="DO" ante="n2" user_id="2"/>
</interpretation>
<interpretation><anchor type="DO" ante="n1" user_id="3" favoured="y"/></interpretation></PDante>
<PDante id="n4"><interpretation><anchor type="DN" user_id="1"/></interpretation>
<interpretation><anchor type="DO" ante="n1" user_id="2"/><anchor type="DO" ante="n2" user_id="2"/>
<anchor type="DO" ante="n1" user_id="3"/><anchor type="DO" ante="n2" user_id="3"/>
</interpretation></PDante>
<PDante id="n5"><interpretation><anchor type="NR" user_id="1"/></interpretation></PDante>
</p></section></body></gnomedoc>
"""

_WORDS = "Ann met a vet today from Leeds . She said they made it .".split()
MMAX_LEVEL = """\
<markables xmlns="www.eml.org/NameSpaces/anaphora">
<markable id="m1" span="word_1" coref_set="set_1" reference="new"/>
<markable id="m2" span="word_3..word_4,word_6..word_7" min_ids="word_4" coref_set="empty"
 related_phrase="anaphora:m1" related_rel="poss"/>
<markable id="m3" span="word_9" coref_set="set_1" reference="old" reference_2="new"/>
<markable id="m4" span="word_11" coref_set="set_2" multiple_phrase_antecedents="m1;anaphora:m2"/>
<markable id="m5" span="word_13" coref_set="empty" reference="non_referring" non_ref_type="idiom"/>
</markables>
"""


def mmax_project(folder, level=MMAX_LEVEL):
    words = "".join(f'<word id="word_{n}">{form}</word>\n' for n, form in enumerate(_WORDS, 1))
    files = {
        "tale.mmax": "<mmax_project><words>tale_words.xml</words></mmax_project>",
        "common_paths.xml": "<common_paths><basedata_path>Words\\</basedata_path>"
        "<markable_path>Levels/</markable_path><annotations>"
        '<level name="anaphora">$_links.xml</level></annotations></common_paths>',
        "Words/tale_words.xml": f"<words>\n{words}</words>",
        "Levels/tale_links.xml": level,
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
