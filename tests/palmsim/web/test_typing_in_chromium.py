"""The page's keyboard, with the events that a real browser makes."""

from random import Random

import pytest

from tests.chromium import PHONE, Tab

# Up, Down, Home and End go by the handheld's own rows, and Tab leaves a textarea.
MOVES = ["ArrowLeft", "ArrowRight", "Control+Home", "Control+End"]
MOVES += ["Control+ArrowLeft", "Control+ArrowRight"]
KEYS = [*MOVES, *MOVES, *(f"Shift+{move}" for move in MOVES), *"aaZ7.' ", "Enter", "Control+a"]
KEYS += ["Backspace", "Delete", "Control+Backspace", "Control+Delete", "Shift+Delete"]
KEYS += ["Control+x", "Control+c", "Control+v", "Shift+Insert", "Control+Insert"]
PIECES = ["aa", "word ", "don't", " ", "\t", "\n", "\u00a0", "é", "♠", "3.14", "(x+=1);", "€"]
TEXTAREA = "<textarea autofocus></textarea>"
STATE = "it => [it.value, it.selectionStart, it.selectionEnd]"
NOTE_KEPT = "addEventListener('keydown', event => window.kept = !event.defaultPrevented)"


class Typist:
    def __init__(self, page):
        self.page, self._cdp = page, page.context.new_cdp_session(page)
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def insert(self, text):
        self._cdp.send("Input.insertText", {"text": text})

    def copy(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)

    def paste(self, text):
        self.copy(text)
        self.press("Control+v")

    def compose(self, text, over=None):
        span = {"replacementStart": over[0], "replacementEnd": over[1]} if over else {}
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        self._cdp.send("Input.imeSetComposition", {"text": text, **caret, **span})

    def convert(self, drafts, text):
        """With no text, the composition is given up."""
        for draft in drafts:
            self.compose(draft)
        self.insert(text) if text else self.compose("")

    def correct(self, length, text):
        """As a phone does, when it takes up a word before the caret again."""
        end = self.page.evaluate("document.activeElement.selectionStart")
        self.compose("x", (max(0, end - length), end))
        self.insert(text)


def steps_from(random, count):
    def text():
        return "".join(random.choices(PIECES, k=random.randint(1, 3)))

    for _ in range(count):
        drafts = random.choices(["k", "か", "かん", "😀", "wor"], k=2)
        yield random.choice(
            [
                *[("press", random.choice(KEYS))] * 7,
                ("insert", text()),
                ("paste", text()),
                ("convert", drafts, random.choice([text(), text(), ""])),
                ("correct", random.randint(1, 4), text()),
            ]
        )


def field_of(tab):
    """Its text and selection, once the browser has told of any move of the caret."""
    tab.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    return tab.python("[page.device.field.text, *page.device.field.buffer.span]")


def memo_of(tab):
    return tab.python("page.device.top_form.memo.text")


@pytest.fixture
def typist(shared):
    """In a new memo."""
    shared.tap("Memo Pad")
    if "Details" in shared.page.text_content("#screen-text"):
        shared.tap("Done")
    shared.tap("New")
    return Typist(shared.page)


@pytest.mark.parametrize("seed", range(4))
def test_any_typing_leaves_a_memo_as_it_leaves_a_textarea(shared, typist, address, seed):
    first = "A long memo, of which only a part is mirrored. " * 70 if seed % 2 else ""
    steps = [("copy", "clip"), ("insert", first + "x"), *steps_from(Random(seed), 60)]
    plain = shared.page.context.new_page()
    plain.route(address, lambda route: route.fulfill(body=TEXTAREA, content_type="text/html"))
    plain.goto(address)
    plain.focus("textarea")
    other, states = Typist(plain), []
    for verb, *values in steps:
        getattr(other, verb)(*values)
        states.append(plain.eval_on_selector("textarea", STATE))
    plain.close()
    for number, (verb, *values) in enumerate(steps):
        getattr(typist, verb)(*values)
        assert memo_of(shared) == states[number][0], steps[: number + 1]
    assert field_of(shared) == states[-1]


def test_a_composition_is_shown_but_not_stored_or_asked_about(shared, typist):
    typist.insert("Tea ")
    typist.compose("かん")
    shared.expect("Tea かん")
    assert memo_of(shared) == "Tea "
    typist.insert("→\tgo")
    shared.expect("nearest letters")
    shared.tap("Yes")
    assert memo_of(shared) == "Tea >\tgo"


def test_a_refused_correction_changes_nothing(shared, typist):
    typist.insert("cat")
    typist.correct(3, "кот")
    shared.tap("No")
    typist.press("s")
    assert field_of(shared) == shared.page.eval_on_selector("#keys", STATE) == ["cats", 4, 4]


def test_a_composition_that_is_too_long_erases_nothing(shared):
    typist = Typist(shared.page)
    typist.press("F4")
    typist.insert("😀 twenty-one letters ")
    typist.convert(["abc", "abcdefgh", "abcd"], "abcdefgh")
    typist.press("ArrowLeft")
    typist.insert("!?")
    assert field_of(shared) == ["😀 twenty-one letters!? ", 22, 22]


def test_a_word_in_progress_counts_before_a_tap(shared, typist):
    typist.compose("Unfinished")
    shared.tap("Done")
    shared.expect("Unfinished")
    assert shared.python("page.device.field") is None


def test_the_menu_pastes_what_the_clipboard_holds_now(shared, typist):
    typist.paste("one ")
    typist.copy("two")
    shared.tap("Menu", "Edit", "Paste")
    shared.expect("one two")
    typist.press("Control+z")
    assert memo_of(shared) == "one "
    typist.press("Control+Shift+Z")
    assert memo_of(shared) == "one two"


def test_the_browser_keeps_its_keys(shared):
    shared.page.evaluate(NOTE_KEPT)
    shared.follow("#marbles/7")
    shared.locate("0,7")
    board = shared.settled_text()
    for key in "Control+l", "Control+r", "Control+d", "F5", "F6", "F12":
        shared.page.keyboard.press(key)
        assert shared.page.evaluate("kept"), key
    assert shared.settled_text() == board


def test_a_phone_is_asked_for_its_keyboard_when_a_name_is(profile, address):
    tab = Tab(profile(PHONE), f"{address}#marbles/7", touch=True)
    typist = Typist(tab.page)
    tab.tap("0,7")
    tab.python("0", "scores = page.device.applet.scores; scores.ask_name(scores.add(9))")
    tab.until("document.activeElement.inputMode === 'text'")
    tab.tap("field")
    typist.convert(["B", "Bo"], "Bo")
    assert field_of(tab) == ["Bo", 2, 2]
    assert tab.errors == []
