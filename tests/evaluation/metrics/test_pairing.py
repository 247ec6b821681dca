from antecede.corpus.builder import from_sentences
from antecede.corpus.document import Markable
from antecede.evaluation.metrics.pairing import on_words_of


def test_words_that_a_response_leaves_out_shift_no_mention():
    key = from_sentences([["ANN", ":", "The", "vet", "came"]], None, "tale")
    response = key.keeping([False, False, True, True, True])
    response.mentions = [Markable(((0, 2),), "e1", head=1)]
    (mention,) = on_words_of(key, response).mentions
    assert (key.text_of(mention.spans), key.words[mention.head].form) == ("The vet", "vet")
