from palmsim.drive import Stylus


def test_f1_names_the_keys_that_scroll():
    stylus = Stylus()
    stylus.key("f1")
    stylus.key("pagedown")
    stylus.expect("Page keys, wheel: scroll")
