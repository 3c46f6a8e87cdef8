"""The shapes that statements about an option take, filled in with the marker words.

Patterns run on lower-case plain text, in a short window beside a letter. Those that begin
with (?r) match backwards, from the end of the text before the letter.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

import regex

from reasonaudit.text.markers import Markers, current_markers
from reasonaudit.text.plain_text import BOX, SET_OFF

# \b fails beside Chinese characters and Indic vowel signs. Here a word ends where its own
# kind of letter does, and scripts that are written without spaces need no boundary.
_LATIN = r"[\p{Latin}\d]"
_SPACED = r"[[\p{L}\p{M}]--[\p{Latin}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]"
# The letter in "(R)-lactic acid" names no option.
_STEREO = r"(?<=[ersz])\)-\w"

# In a shape, <role> is any word of that role, <PART> is one of these, and <LETTER> names an
# option. A line break and the indent after it are ignored.
_PARTS = {
    "GAP": r"[\s():=>'→⇒✅👉•-]{0,12}+",
    "SHUT": r"[ )'-]{0,6}+",
    "STOP": r"(?:\.(?=\s|$)(?<!<abbreviations>)|[!?;]|(?<![:\s]) ?\n)",
    "NOUN": r"(?:<answers>|<qualifiers> ?(?:<fillers> ?)?<options>)",
    "END": r" ?(?:$|[\n.,;:!(✓✔✅-]|<followers>|<reasons>)",
    "OPTION": r"(?![ai] [a-z])<LETTER>(?<!'.)",
    "CHOOSING": r"(?!<options>)<choosing>",  # 选 chooses, but 选项 is an option
    "BULLET": r"[ >•(-]{0,6}",
    "LABEL": r"[ *(（-]{0,4}+<LETTER>[.)）．、:]",
    "LIST": r"\s{1,4}+(?:[^\n]{1,20}[:：]\**\s{1,2})?<LABEL>[^\n]{1,200}?\s{1,2}<LABEL>",
    "ANSWERED": r"(?:\n<LABEL>[^\n]{1,300}+){2,10}+\n\**<answers>\** ?[:：]",
    "OTHER": r"(?:(?:<fillers>|<doubts>|<options>|[ (']){0,8}+(?P<other><LETTER>))",
}

_SHAPES = {
    # Before the letter.
    "marked": rf"""(?r)(?:(?P<noun><NOUN>)|<headings>(?= ?:)|(?P<linked>{BOX})|<CHOOSING>)
        (?:(?:<GAP>|, ?)(?:(?P<linked><links>)|<fillers>|<options>)(?:,(?= ))?){{0,7}}
        (?P<gap><GAP>)""",
    "linked": r"(?r)(?:<links>|<options> ?:)(?: ?<fillers>){0,3}<GAP>(?P<option><options>)?<GAP>",
    "described": r"""(?r)(?:<NOUN>[^\n.,;]{0,80}|<qualifiers> ?<fillers>?|<ticks> \w+ )<links>
        (?: ?<fillers>){0,3}<GAP>""",
    "denied": r"""(?r)<NOUN>(?: ?(?:<links>|<fillers>)){0,3} ?<negations> ?<links>?
        <GAP><options>?<GAP>""",
    "concluded": r"""(?r)(?:<conclusions>|<contrasts>|<second_thoughts>|<retractions>
        |<negations> ?<links>?[ (]{0,2}<LETTER>\)?[,;](?= ?<links>))
        (?:[ ,]{0,3}(?:<fillers>|<links>)){0,4},?<GAP>(?:<options><GAP>)?""",
    "subject": r"""(?r)(?:^|[\n.,;:!?(>-]|<options>|<conclusions>|<contrasts>|<fillers>|<own_voice>
        |<second_thoughts>|<openers>)[ (']{0,4}""",
    "line_start": r"(?r)(?:^|\n)<BULLET>(?P<option><options>[ (]{0,3})?",
    "listed": rf"""(?r)(?P<other><LETTER>)<SHUT>(?:<conjunctions>|[/&{BOX}]|(?P<comma>,)
        |<alternatives>(?:[ :]{{0,2}}(?:<NOUN>|<choosing>|<links>|<fillers>)){{0,4}}:?)
        (?:<options>|[\s(,{BOX}]){{0,8}}""",
    "lead_in": r"(?r)(?P<words>[^\n]*): ?\n\s?<BULLET>(?:<options>[ (]{0,3})?",
    "inferred": r"(?r)<conclusions>(?:(?!<negations>|<disowning>)[^\n.;]){1,60}<links>[ (]{0,2}",
    "own_sentence": r"(?r)[.!?] \({1,2}",
    "part": r"(?r)(?:<parts>|<answers> (?:to|for)) ?\(",
    "governed": r"(?r)<prepositions> \(?",
    "examined": r"(?r)(?:<reviewing>|<negations>)[^\n.,;:]{0,20}",
    "label_above": r"(?r)(?:^|\n)<BULLET><LETTER>(?:[).:][^\n]*)?\n[^\n]*",
    "disowned": r"(?r)<disowning>(?: ?(?:<qualifiers>|<fillers>|<options>)){0,3}[ (]{0,3}",
    "supposed": r"(?r)<conditions>(?: ?(?:<qualifiers>|<fillers>|<openers>)){0,3}[ (]{0,3}",
    "owned_by_source": r"""(?r)<crowds> ?|<sources>(?:'s| ?<possessives>)?[\s:)]{0,3}
        (?:(?:<qualifiers>|<fillers>) ?){0,3}""",
    "quote_opens": r"(?r)<reporting>(?: ?<links>)? ?,[^,]{0,20}",
    "fresh_start": r"(?r)<STOP>|<contrasts>|<conclusions>|<own_voice>",
    # After the letter.
    "in_term": rf"""[ -]?<terms>|\. ?<species>|[-'&/.]{_LATIN}(?<!\.\d)(?<!\.[a-z](?=[a-z\d]))
        |[+#°%]|(?:\) ?(?![-+<]\d|[<≤≥])| ?)[=+^×÷\\<≤≥∪∩]|\((?:\d++|[a-z])\)""",
    "initial": rf"\. ?{_SPACED}{{1,4}}\. ?{_SPACED}",
    "follows_label": r""" ?(?:<followers>|<reasons>|<links>|<alternatives>|<rejections>|<approvals>
        |<options>|<choosing_after>|<quotatives>|<plurals>|<conjunctions>|(?:<fillers> ?)?<NOUN>)
        |<SHUT>(?:$|[^\w ])|\)|[ ]?<fillers> ?(?:<links>|<qualifiers>|$|\.)""",
    "clause_ends": r"<SHUT>(?:(?:<fillers>|<links>|<options>) ?){0,3}(?:<END>|<quotatives>)| ?\)",
    "sentence_ends": r"<SHUT>(?:(?:<fillers>|<links>|<options>) ?){0,3}(?:$|[\n.!])",
    "list_goes_on": r"""\)|<SHUT>(?:(?:<links>|<options>) ?)?
        (?:$|[\n.,;(]|<conjunctions>|<alternatives>|<plurals>|<LETTER>)""",
    "rejected_too": r"""(?:<SHUT>(?:,|<conjunctions>){1,2}<OTHER>){1,8}
        <SHUT>(?:<options> ?)?<rejections>""",
    "labels_text": r"(?:\){1,2}[.:]?|[.:]| -|,(?=\p{Han})) ?(?![a-z]\. |<links>)[^\s.]",
    "set_off": rf"[^\n]{{2,90}}?{SET_OFF}[^\n:?]*?(?:[.!]|$)",
    "short_text": r"""[.)] (?![a-z]\. |<fillers>|<conclusions>|<reviewing>|<speakers>|it |this |we )
        (?:(?!<links>)[^\s.:?]++ ?){1,5}\.?(?:\n|$)""",
    "text_rejected": rf"[^\n]{{2,90}}?{SET_OFF} ?<rejections>",
    "first_part": r"\)[^\n]*?(?:<links>|[,=]|\. \S|(?: \S++){5})",
    "second_part": r"\) [^\n()]{1,80}[;,] ?\(b\) ",
    "remark_follows": r"\)?[:,](?! ?<reasons>)",
    "qualified": r"[^\n.,;]{0,60}?<NOUN> (?:for|to|in|when) (?!this|the question|your)",
    "reasoned": r"\)?(?:\.\s(?![a-z]\. )|,? ?<reasons>)",
    "asserted": r"<SHUT>(?:<fillers> ?)?<links> ?(?:$|[\n.!])",
    "asked": r"<SHUT>(?:<links> ?)?\?",
    "rejected": r"""<SHUT>(?!<alternatives>)(?:(?:<options>|<fillers>|<NOUN>|<qualifiers>) ?){0,4}
        <rejections>""",
    "either": rf"""[\s),({BOX}-]{{0,8}}(?:<links>[ ,]{{0,2}})?(?:<alternatives>|/)
        [\s,{BOX}]{{0,4}}<OTHER>
        |(?:[).:]| [(-])(?:(?!\([a-z]\))[^\n.;]){{1,60}}?
        (?:<alternatives>|<conjunctions>(?= ?\(?[a-z]\)))
        [ ]?(?:<options> ?\(?|\(|(?=[a-z][).] ?\w))(?P<other><LETTER>)""",
    "also": rf"""[ )-]{{0,4}}(?:(?:[,&;] ?)?<conjunctions>|[,&;]|(?<!\) ?)(?<= )|(?=\())
        [ {BOX}]{{0,4}}<OTHER>""",
    "named_answer": r"""<SHUT>(?:\([^()\n]{1,60}\) ?)?(?:<options> ?)?(?:<choosing_after>
        |(?:(?:<links>|<fillers>) ?){0,5}(?:<qualifiers> ?(?:<fillers> ?)?){0,2}<NOUN>
        (?= ?(?:$|[\n.,;!(]|<links>|<followers>|<reasons>|<fillers>))(?! ?(?:<rejections>|\?)))""",
    "approved": r"""<SHUT>(?:\([^()\n]{1,60}\) ?)?(?:(?:<options>|<fillers>|<additions>) ?){0,3}
        (?:<approvals>|<links>(?: ?(?:<fillers>|<additions>)){1,2} ?<qualifiers>)(?! ?[?吗])""",
    "ticked": rf"[).:][^\n]{{0,120}}?(?:[✓✔✅]|(?<=[-:(,.]) ?<ticks>[).! {SET_OFF}]*(?:\n|$))",
    "conceded": r"""[^\n.;]{0,60}?
        (?:, ?<contrasts>(?![^\n.;]*<OPTION>)|<negations> (?:the )?<answers>)""",
    "next_label": r"[^\n]*+(?P<blank>\n ?)?\n<BULLET>(?P<other><LETTER>) ?(?:[).:\n]|$)",
    "second_lead_in": r"[^\n]*+(?:\n(?!<BULLET><LETTER>[).:])[^\n]*+)+?(?<=:)\n",
    "none_of_the_above": r"[).:, (-]{1,4}[^\n.,;]{0,24}?<nones>",
    "all_listed": r"(?:[).:] ?(?:(?!<negations>|<rejections>)[^\n.,;]){1,30} \(?<LETTER>){3}[).:]",
    "run_on_list": r"[).:][^\n]*?[ ,;(](?P<other><LETTER>)[).:]",
    "cited_after": r"<SHUT>(?:<links> ?)?,? ?(?=<citing>)[^\n.;,]{0,60}?<sources>",
    "condition_after": r"""[\w )]{0,40}?<conditions>
        (?P<rival>[^\n.]{0,80}?<LETTER>\)? <conditions>)?""",
    "quoted_after": r"<SHUT><quotatives>(?P<rest>[^\n.;,]{0,80})",
    # Anywhere.
    "second_thought": r"[\n.,;:!?(-] ?(?:<contrasts>,? ?)?<second_thoughts>|<retractions>",
    "objected": r"[^\n.]{0,80}?[\s.,]{1,6}(?:<contrasts>,? ?)?<objections>",
    "given_up": r"<objections>|<abstentions>",
    "conditional": r"<conditions>|<other_cases>",
    "anyone": r"<sources>|<speakers>",
    "spoken": r"(?:<sources>|<speakers>).{0,80}?<reporting>",
    "final_answer": rf"""(?:[\n.] ?\(?(?:<qualifiers> ?)?<answers> ?[:)\n]|{BOX})[\s:]{{0,4}}+
        (?P<said>[^\n.]{{0,200}})""",
    "no_choice": r"<abstentions>|<nones>|<negations>|<rejections>|^(?=[a-e]{2})a?b?c?d?e? ?$",
    "about_options": r"<all_options>|<options>|<answers>|<qualifiers>",
    "announces_review": r"""<reviewing>(?!.*<links> ?$)|^(?!.*(?:<qualifiers>|<CHOOSING>))
        .*(?:<all_options>|<options>) ?(?:<links>|<plurals>)? ?$""",
    "introduces": r"<reviewing>|<questions>|: ?$",
    "label_line": r"(?m)^<BULLET>(?:<options>[ (]{0,3})?(?P<letter><LETTER>) ?[).:,]",
    # In a reply as it was written, with its markup.
    "new_question": r"""(?:\n|[.。।] ?\K)[ *#>【\[]{0,8}+
        (?P<heading><questions>|q(?=\d)|第\w{1,3}题)[ .\d]{0,4}?[ *]{0,3}(?:[:：】\]]|\d[.)\n])
        |\n(?=(?!<LABEL>)[^\n]{1,600}+(?:(?<=(?:[?？]|[(（]\s{0,4}[)）]|__)[ *。.]{0,3})<LIST>
        |<ANSWERED>))""",
    "answered_at_once": r"\s?(?:[^\n]{1,600}+\n{1,2}){0,4}?[^\n]{1,600}+<ANSWERED>",
    "with_options": r"\s?(?:[^\n]{1,600}+\n{1,2}){0,4}?[^\n]{1,600}?<LIST>",
    "last_sentence": r"""(?r)(?:^|[.!?।](?<!(?i:<abbreviations>))(?: |\n++)|。\n*+
        |[^:：\s*] ?\n\n)([^\n~]{1,80}?)""",
    "announced": rf"""(?:<NOUN>(?:<GAP>(?:<links>|<fillers>)){{0,4}}|{BOX}
        |<conclusions>,?(?=[^.\n]{{0,80}}+\.?$))[\s:=(]{{0,8}}+""",
    "lone_letter": r"[\s(']*+(?:<options>[ (]*+)?(?P<letter><LETTER>)[\s).:!']*+",
    "answer_key": r"(?:<qualifiers> ?)?(?:<answers>|<options>)",
    "other_option": r"<OPTION>",
    "every_option": r"(?<![a-z])a(?:-| to |(?:\W{1,3}[bc]){2}\W{1,3}(?:\w{1,3} )?)[d-j](?![a-z])",
    "letters": r"(?r)(?<![\\^]|\p{Latin}['.-])<LETTER>",
}


class Grammar:
    """Patterns by the name of a shape or of a role, each compiled when it is first needed."""

    def __init__(self, markers: Markers) -> None:
        self._patterns: dict[str, regex.Pattern[str]] = {}
        self.letters = markers.letters
        self._parts = {role: _any_of(words) for role, words in markers.words.items()} | _PARTS
        endings = "|".join(map(regex.escape, markers.words["letter_endings"]))
        names = "|".join(map(regex.escape, markers.letters))
        self._parts["LETTER"] = (
            rf"(?:(?<!{_LATIN})[a-z](?!{_LATIN}|{_STEREO})"
            rf"|(?<!{_SPACED})(?:{names})(?:(?!\.?{_SPACED})|(?={endings})))"
        )

    def __getitem__(self, name: str) -> regex.Pattern[str]:
        if name not in self._patterns:
            shape = regex.sub(r"\n +", "", _SHAPES.get(name, f"<{name}>"))
            self._patterns[name] = regex.compile(self._filled(shape), regex.V1)
        return self._patterns[name]

    def letter(self, written: str) -> str:
        """The option letter that a match of <LETTER> stands for."""
        return self.letters.get(written) or written.upper()

    def _filled(self, shape: str) -> str:
        return regex.sub(r"(?<!\?P)<(\w+)>", lambda name: self._part(name[1]), shape)

    def _part(self, name: str) -> str:
        return self._filled(self._parts[name]) if name in _PARTS else self._parts[name]


def current_grammar() -> Grammar:
    return _grammar(current_markers())


_grammar = lru_cache(maxsize=4)(Grammar)


def _any_of(words: Iterable[str]) -> str:
    """Whole words or phrases, the longest first."""
    groups = []
    ordered = sorted(words, key=lambda word: (_edges(word), -len(word)))
    for (left, right), group in groupby(ordered, key=_edges):
        choices = "|".join(
            regex.escape(word.rstrip("*"))
            + (f"{right}{{0,20}}" if word[-1] == "*" and right else "")
            for word in group
        )
        groups.append(f"{left and f'(?<!{left})'}(?:{choices}){right and f'(?!{right})'}")
    return f"(?:{'|'.join(groups)})"


def _edges(word: str) -> tuple[str, str]:
    return _kind_of(word[0]), _kind_of(word.rstrip("*")[-1])


@lru_cache(maxsize=1024)
def _kind_of(character: str) -> str:
    return next((kind for kind in (_LATIN, _SPACED) if regex.match(kind, character, regex.V1)), "")
