"""Closed classes of English words, and short lists that the patterns need."""

from typing import NamedTuple


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Pronoun(NamedTuple):
    lemma: str
    person: int
    number: str
    gender: str


PRONOUNS = {
    form: Pronoun(forms.split()[0], person, number, gender)
    for forms, person, number, gender in [
        ("i me my mine myself", 1, "singular", ""),
        ("we us our ours ourselves 's", 1, "plural", ""),
        ("you your yours yourself yourselves ya u thou thee thy thine", 2, "", ""),
        ("he him his himself", 3, "singular", "masculine"),
        ("she her hers herself", 3, "singular", "feminine"),
        ("it its itself", 3, "singular", "neuter"),
        ("they them their theirs themselves themself 'em em", 3, "plural", ""),
        ("this", 3, "singular", "neuter"),
        ("that", 3, "singular", "neuter"),
        ("these those", 3, "plural", ""),
    ]
    for form in forms.split()
}


def of_pronoun(field: str, word: str) -> str:
    return getattr(PRONOUNS[word], field) if word in PRONOUNS else ""


DEMONSTRATIVES = _words("this that these those")
PRO_ADVERBS = _words("here there then now today tomorrow yesterday tonight home")
QUANTIFIERS = _words("all any both each either every few many most much neither no several some")
BINDING = _words(
    "every each no any neither everyone everybody everything nobody nothing none anyone anybody "
    "anything"
)
NON_FACTIVE_VERBS = _words(
    "want need wish hope expect plan intend try seek imagine dream doubt deny refuse fail lack "
    "pretend suppose promise"
)
IDIOMS = frozenset(
    "by the way|of course|in fact|for example|for instance|at least|at all|at last|at first|by far"
    "|in general|in particular|on the other hand|on the one hand|by chance|on purpose|by heart"
    "|in turn|in vain|in charge|take place|take part|take care|make sense|pay attention|keep track"
    "|kick the bucket|break the ice|spill the beans|under the weather|in the long run|for a while"
    "|of the blue|in time|on time|my god|my goodness|oh god|what the hell|what the heck".split("|")
)
"""The lemma before a noun phrase, and the phrase."""
NUMBERS = {"both": 2, "couple": 2, "pair": 2, "duo": 2, "trio": 3} | {
    word: value for value, word in enumerate(["two", "three", "four", "five", "six"], 2)
}
_COUNTERPARTS = """
    mr/mrs mr./mrs. sir/madam lord/lady king/queen prince/princess duke/duchess emperor/empress
    uncle/aunt father/mother dad/mom daddy/mummy papa/mama brother/sister son/daughter man/woman
    men/women boy/girl boys/girls husband/wife gentleman/lady nephew/niece grandfather/grandmother
    grandpa/grandma grandson/granddaughter boyfriend/girlfriend guy/gal monk/nun widower/widow
    lad/lass bridegroom/bride stepfather/stepmother stepson/stepdaughter godfather/godmother
    schoolboy/schoolgirl monsieur/madame herr/frau signor/signora señor/señora mister/missus
"""
COUNTERPARTS = dict(pair.split("/") for pair in _COUNTERPARTS.split())
"""For a word that states that someone is male, the one for someone female. No job is among them."""
MASCULINE = frozenset(COUNTERPARTS)
FEMININE = frozenset(COUNTERPARTS.values()) | _words(
    "ms ms. miss dame mum mommy mamma ma'am granny auntie mademoiselle mistress maiden heroine "
    "actress waitress hostess heiress countess baroness goddess landlady chairwoman spokeswoman "
    "businesswoman congresswoman policewoman"
)
TITLES = _words("dr dr. doctor prof prof. professor president captain senator judge saint st.")
HONORIFICS = TITLES | _words(
    "mr mr. mrs mrs. ms ms. miss sir madam madame mademoiselle monsieur herr frau signor signora "
    "lord lady dame king queen prince princess aunt uncle father mother brother sister cousin "
    "colonel col. general gen. major lieutenant lt. sergeant sgt. admiral capt. inspector officer "
    "governor gov. mayor sen. rep. minister prime secretary justice chief reverend rev. bishop "
    "pope comrade master squire old young little poor dear"
)
"""Words before a person's name that are no part of it."""
SPEECH_VERBS = _words(
    "say tell ask reply answer add cry shout whisper call explain continue write state remark "
    "exclaim mutter murmur declare insist note argue think repeat observe demand suggest"
)
TAG_VERBS = SPEECH_VERBS | _words(
    "inquire enquire respond return rejoin retort begin resume pursue interrupt protest urge sigh "
    "gasp growl snap stammer scream yell roar groan laugh speak admit agree assent plead announce "
    "comment warn recall conclude wonder go put break"
)
"""Those that may follow a quotation: "...," *sighed* Tom."""
CONTRASTING = _words("other another different new next second third similar additional further")
ALTERNATIVES = {
    word: words
    for words in (
        "red orange yellow green blue purple pink brown black white grey gray dark light",
        "first second third fourth fifth last next previous former latter early late",
        "one two three four five six seven eight nine ten",
        "small little large big short long tall low high thin thick narrow wide",
        "old young new modern ancient",
        "left right front back upper lower top bottom inner outer",
        "north south east west northern southern eastern western",
        "good bad positive negative hot cold wet dry public private male female",
    )
    for word in words.split()
}
"""Each adjective's set of alternatives. Two from one set seldom describe the same thing."""
UNIQUE = _words("first last only same next main whole entire following former latter")
COMPLEMENTISERS = _words("that whether if how why what when where who")

WEATHER_VERBS = _words("rain snow hail sleet drizzle pour thunder storm")
WEATHER_WORDS = _words(
    "chilly cloudy foggy freezing frosty gloomy humid misty muggy overcast rainy snowy stormy "
    "sunny windy"
)
AMBIENT_WORDS = _words("cold hot warm dark light cool late early quiet")
TIME_WORDS = _words(
    "time midnight noon midday morning afternoon evening night dawn dusk daylight o'clock spring "
    "summer autumn winter monday tuesday wednesday thursday friday saturday sunday january "
    "february march april june july august september october november december"
)
IT_IDIOMS = frozenset(
    "when it comes to|when it came to|as it were|as it happens|as it turns|as it turned"
    "|take it easy|make it .|make it !|make it to|make it through|make it home|make it back"
    "|play it safe|call it a day|call it quits|hit it off|wing it .|damn it .|damn it !|damn it ,"
    "|lose it .|beat it !|face it ,|let it be known|so it goes".split("|")
)
"""The lemma before *it*, and one or two words after it."""
DURATIONS = _words(
    "second minute hour day week month year decade century age while time long forever"
)
EVALUATIVE = _words(
    "acceptable advisable amazing annoying apparent appropriate awful awkward bad best better "
    "boring certain cheaper clear coincidence common convenient cool critical crucial customary "
    "dangerous desirable difficult doubtful duty easier easy essential evident exciting fair fine "
    "foolish fortunate fun funny good great hard harder helpful honor honour idea illegal "
    "imperative important impossible inevitable interesting legal likely mandatory mistake "
    "natural necessary nice normal obvious odd ok okay pity plain pleasant pleasure polite "
    "possible preferable privilege probable rare reasonable relief remarkable right rude sad safe "
    "scary sensible shame silly simple strange striking stupid sufficient surprise surprising "
    "tempting terrible tough tricky true unacceptable unclear unfair unfortunate unlikely "
    "unsurprising unusual useful useless vital weird wise wonderful worth worthwhile wrong"
)
COGNITIVE_VERBS = _words(
    "accept acknowledge agree allege announce anticipate argue assume believe claim conclude "
    "consider decide discover estimate expect fear feel find hope know note propose recommend "
    "report reveal rumor rumour say show suggest suppose suspect think understand"
)
RAISING_VERBS = _words("seem appear happen turn follow matter occur look sound feel")
