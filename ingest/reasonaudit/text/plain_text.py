"""Reducing text to one spelling of each character, and a reply to its words without markup."""

import re
import unicodedata

import regex

# Stands in plain text for \boxed and <answer>, which mark an answer in every language.
BOX = "\ue000"
# Follows a label and its text that were set off together, as in "**B. Paris**".
SET_OFF = "\ue001"

# Normalisation sorts each run of combining marks in quadratic time, so long runs are broken
# up as in Unicode's stream-safe format (UAX 15).
_MARK_RUN = regex.compile(r"[\p{M}\uff9e\uff9f]{30}")
# NFKC alone would turn 10² into 102, and 1½ into 11⁄2.
_POWER = re.compile(r"[⁰¹²³⁴-⁹⁻](?<=\d.)")
_FRACTION = re.compile(r"[¼-¾⅐-⅞](?<=\d.)")
_INVISIBLE = regex.compile(r"[\p{Cf}\ufe0e\ufe0f\ue000\ue001]+")
_VARIANTS = {
    **dict.fromkeys("【〔「『〈《", "("),
    **dict.fromkeys("】〕」』〉》", ")"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("‐–—−", "-"),
    **dict.fromkeys("。।॥", ". "),
    **dict.fromkeys("\u2028\u2029\x85", "\n"),
    "、": ",",
    "∶": ":",
    "İ": "I",  # the only letter whose lower case is longer, which would shift offsets
    # A Malayalam chillu is also written as consonant, virama and an invisible joiner.
    **{chillu: f"{consonant}്" for chillu, consonant in zip("ൺൻർൽൾൿ", "ണനരലളക", strict=True)},
}
_VARIANT = re.compile(f"[{''.join(_VARIANTS)}]")

_HAS_MARKUP = re.compile(r"""[\\<*_`${}\[\]"#~|\t\r]|  |\( |'[A-Za-z]'|\n\s\s""")
_MARKUP = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"~~[^~\n]{1,200}~~", " "),
        (r"\\(?:boxed|fbox)|<(?i:(?:final_|correct[_-])?answer)>|<\|begin_of_box\|>", f" {BOX} "),
        (r"</(?i:\w{0,8}-?answer|p|li|div)>|<br ?/?>|<\|[\w▁]{1,30}\|>|\r\n?", "\n"),
        (r"</?(?:b|i|u|p|em|strong|span|code|mark|li|div)>", "*"),
        # Any other tag that opens the reply or closes a line is a wrapper or an end token.
        (r"\A\s*+<(?:s|\w{2,20})>", ""),
        (r"(?m)(?:(?:</?[\w:|-]{2,30}>|</s>|\[/?[A-Z]{3}[A-Z_ ]{0,27}\]) ?){1,9}$", ""),
        (r"\\(?:(?:text|math)[a-z]{0,4}|bf|rm|boldsymbol|underline|left|right|q?quad)\b", ""),
        (r"\\[()\[\]]", "$"),
        (r"\\[ ,;:!]", " "),
        # A letter set off by markup is as plainly a label as one in brackets.
        (r"""[*_`${"'<](?<![A-Za-z0-9].) ?([A-Za-z]) ?[*_`$}"'>](?![A-Za-z0-9{])""", r"(\1)"),
        (r"\[ ([A-Za-z]) \]|\( ([A-Za-z]) \)", r"(\1\2)"),
        (r"""(?:\*\*\(?[A-Z][.):]|[A-Z][-:]{1,2} ?")[^*"\n]{1,80}(?=\*\*|")""", rf"\g<0>{SET_OFF}"),
        (r"_(?<=[A-Za-z]_)(?=[\d{])", "^"),
        (r"""[*`${}"]+|#(?<![A-Za-z]#)#*""", ""),
        (r"\[", "("),
        (r"\]", ")"),
        (r"[_~|\t ]{2,}|[_~|\t]", " "),
        (r"\n\s*\n", "\n\n"),
    )
]


def compatible(text: str) -> str:
    """NFKC in linear time, keeping powers and fractions apart from the digits before them."""
    if text.isascii():
        return text
    text = _FRACTION.sub(r" \g<0>", _POWER.sub(r"^\g<0>", text))
    return unicodedata.normalize("NFKC", _MARK_RUN.sub("\\g<0>\u034f", text))


def plain_characters(text: str) -> str:
    """One spelling for each letter and punctuation mark, and nothing invisible."""
    if text.isascii():
        return text
    return _VARIANT.sub(lambda found: _VARIANTS[found[0]], compatible(_INVISIBLE.sub("", text)))


def plain_text(reply: str) -> str:
    """The reply without Markdown, LaTeX and HTML; a letter that they set off is in brackets."""
    text = plain_characters(reply)
    if _HAS_MARKUP.search(text):
        for pattern, replacement in _MARKUP:
            text = pattern.sub(replacement, text)
    return text.strip()
