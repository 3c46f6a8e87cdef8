"""The one number that a short answer states. In doubt it states none, and is compared as text."""

import math
import re
from fractions import Fraction

import regex

from reasonaudit.text.plain_text import compatible

_MAGNITUDES = {
    compatible(word): 10**power
    for power, words in {
        1: "十",
        2: "hundred 百 सौ നൂറ്",
        3: "thousand 千 हजार हज़ार ആയിരം",
        4: "万 萬",
        5: "lakh lakhs lac लाख ലക്ഷം",
        6: "million मिलियन ദശലക്ഷം മില്യൺ",
        7: "crore crores करोड़ करोड കോടി",
        8: "亿 億",
        9: "billion bn अरब बिलियन ബില്യൺ",
        12: "trillion",
    }.items()
    for word in words.split()
}
_IN_WORD = r"(?:(?!\d)[\p{Latin}\p{Devanagari}\p{Malayalam}])"
# 千克 is a kilogram, not a thousand of something.
_KILO = r"[千百](?:[克米瓦卡焦帕伏赫欧升]|分)"
_MAGNITUDE = rf"""(?!{_KILO})(?:(?=\p{{Han}})|(?<!{_IN_WORD}))(?:{"|".join(_MAGNITUDES)})
    (?:(?<=\p{{Han}})|(?!{_IN_WORD}))"""
_MINUS = r"""(?<![a-z\d])-
    |(?<!\b[b-z]\ |正)(?:\b(?:minus|negative|माइनस|ऋणात्मक|മൈനസ്|നെഗറ്റീവ്)|负|負|零下)\ ?"""
_DECIMAL = r"""(?:\d{1,3}(?:,\d{3})++(?!\d)|\d{1,2}(?:,\d\d)+,\d{3}(?!\d)|\d++)(?:\.\d++)?
    |(?<![a-z\d.])\.\d++"""
_EXPONENT = r"\^[{(]?(?P<exponent>[-+]?\d{1,2})(?!\.?\d)[})]?"

# A number in digits alone, as the working of a trace has it.
PLAIN_NUMBER = regex.compile(rf"(?:(?<![a-z\d])[-−–]\\?\p{{Sc}}?)?(?:{_DECIMAL})", regex.VERBOSE)
_NUMBER = regex.compile(
    rf"""(?:(?P<minus>{_MINUS})|(?<![a-z\d])\+)?(?P<currency>\p{{Sc}}\ ?)?
    (?:(?:(?P<whole>\d++)\ (?=\d++/))?(?P<above>\d++)\ ?/\ ?(?P<below>\d++)
      |(?P<base>\d{{1,3}}){_EXPONENT}
      |(?P<digits>\d{{1,3}}(?:\ \d{{3}})++(?![\d/])(?:\.\d++)?|{_DECIMAL})
        (?:e(?P<exponent>[-+]?\d{{1,3}})(?!\d)|\ ?[x×*·]\ ?10{_EXPONENT})?)
    (?:\ ?(?P<magnitude>{_MAGNITUDE})){{0,3}}""",
    regex.VERBOSE | regex.IGNORECASE,
)
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[−–]", "-"),
        (r"⁄", "/"),
        (r"\{,\}", ","),
        (r"\\[dt]?frac(?:\{(-?)(\d+)\}\{(\d+)\}|(\d)(\d))", r"\1\2\4/\3\5"),
        (r"\\(?:times|cdot)\b", "×"),
        (r"\^\{?\\circ\}?", "°"),
        (r"\\(?:text[a-z]{0,2}|math[a-z]{2}|mbox|boxed|left|right)\b|\\[!()\[\]]", ""),
        (r"(?<=\d)\*\*(?=-?\d)", "^"),
        (r"\*\*", ""),
        (r"\\[ ,;:]|~(?<=\d~)", " "),
        (r"\\(?=[$%])", ""),
        (r"\s+", " "),
    )
]
_MIXED_FRACTION = re.compile(r"(?<=\d) ?(?=\\[dt]?frac)")
# The power of a unit, as in "48 cm²", is no second number.
_UNIT = regex.compile(
    rf"""(?<![a-z])(?:[cdkmμn]?m|s|ft|in|yd|mi|sec|kg|mol|units?|feet|inches|met(?:er|re)s?)
    \}}?(?:\^\{{?-?|-)?[123](?!\d)|{_KILO}|百分之|[平立]方(?=[米厘分千公毫英])""",
    regex.VERBOSE | regex.IGNORECASE,
)
# What may make the answer another value than its digits, wherever it stands.
_ALTERS = regex.compile(
    rf"""[\d\\^√∛∜π∞±∓<>≤≥≠×÷+|‰]|n['’]t\b|{_MAGNITUDE}
    |\b(?:not|never|than|except|between|or|plus|minus|negative|half|halves|twice|double|dozens?
      |(?:third|quarter|fourth|fifth|sixth|eighth|tenth|hundredth|thousandth)s|hundreds|thousands
      |[mb]illions|squared|cubed|root|sqrt|power|factorial|pi|log|ln|exp|sin|cos|tan|below\ zero
      |नहीं|या|ऋण|ऋणात्मक|माइनस|आधा|साढ़े|सवा|पौने|दर्जन|वर्गमूल|घनमूल|घात|अधिकतम|न्यूनतम
      |(?:से|का)\ (?:अधिक|ज़्यादा|ज्यादा|कम|नीचे|वर्ग|घन))\b
    |[不没非或负負半]|根号|[平立次]方|分之|[大小多少高低]于|超过|至[少多]|最[多少]|以[上下]
    |അല്ല|[യമ]ല്ല|മൈനസ|നെഗറ്റീവ|ഋണ|പകുതി|വർഗ്?ഗ?മൂല|ഡസൻ|ലക്ഷ|കോടി|ആയിര|ൽ\ (?:കൂടുതൽ|താഴെ|കുറവ|അധിക)""",
    regex.VERBOSE | regex.IGNORECASE,
)
# The same, but only right beside the number: a variable, an operator, a bound, or "40k".
_ALTERS_BEFORE = regex.compile(
    r"""(?r)(?:[-/]\ ?[({]?|(?<!\bRs)(?<=[A-Za-z])|[一二三四五六七八九]
    |(?i:\b(?:at\ least|at\ most|over|under|above|below|up\ to)\ ))""",
    regex.VERBOSE,
)
_ALTERS_AFTER = regex.compile(
    r"""(?:\ ?(?:k|mn|mil|cr|[xyz])|[KMBabcein])(?![A-Za-z/])|[多余几一二三四五六七八九打成折]
    |\ ?[*/]\ ?[a-z](?<![hsmgl])\b|\ ?-\ ?[a-z]\b|\(""",
    regex.VERBOSE,
)
_SHORT_MAGNITUDE = re.compile(r" ?[kmbl]\b", re.IGNORECASE)
_AROUND_A_TARGET = regex.compile(r"[ %{}\p{Sc}]*")
_MOST_CHARACTERS = 300


def is_number(text: str) -> bool:
    """Whether a target is a number and no more, but for a currency or percent sign."""
    found = _read(text)
    return bool(found and _AROUND_A_TARGET.fullmatch(found[1]))


def number_in(text: str) -> str | None:
    """The value in one spelling: `-0.25`, or `1/3` where the decimals would not end."""
    found = _read(text)
    return found[0] if found else None


def _read(text: str) -> tuple[str, str] | None:
    """The number, and the text around it."""
    if len(text) > _MOST_CHARACTERS:
        return None
    text = _MIXED_FRACTION.sub(" ", text)
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    number = _NUMBER.search(text.replace("İ", "I").replace("ı", "i"))
    if not number:
        return None
    before, after = text[: number.start()], text[number.end() :]
    if (
        _ALTERS.search(f"{before.replace('百分之', '')} {_UNIT.sub(' ', after)}")
        or _ALTERS_BEFORE.match(before)
        or _ALTERS_AFTER.match(after)
        or (number["currency"] and _SHORT_MAGNITUDE.match(after))
    ):
        return None
    try:
        value = _size(number)
    except ZeroDivisionError:
        return None
    return _spelt(-value if number["minus"] else value), before + after


def _size(number: regex.Match[str]) -> Fraction:
    exponent = int(number["exponent"] or 0)
    if number["below"]:
        size = int(number["whole"] or 0) + Fraction(int(number["above"]), int(number["below"]))
    elif number["base"]:
        size = Fraction(number["base"]) ** exponent
    else:
        size = Fraction(re.sub("[, ]", "", number["digits"])) * Fraction(10) ** exponent
    scale: int = math.prod(_MAGNITUDES[word.lower()] for word in number.captures("magnitude"))
    return size * scale


def _spelt(value: Fraction) -> str:
    """Whole numbers throughout, so that no length of number loses precision."""
    places = value.denominator.bit_length()
    if 10**places % value.denominator:
        return str(value)
    whole, decimals = divmod(int(abs(value) * 10**places), 10**places)
    return f"{'-' * (value < 0)}{whole}.{decimals:0{places}}".rstrip("0").rstrip(".")
