"""The page of --html, in a real browser."""

import shutil
from collections.abc import Iterator
from typing import Any

import pytest
from folder import CORPUS, ENGLISH, Folder

webdriver = pytest.importorskip("selenium.webdriver")

HELPERS = """
const all = (selector, within = document) =>
  [...within.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);
const click = (node) => node.dispatchEvent(new Event('click'));
const choose = (name, value) => {
  document.forms[0].elements[name].value = value;
  document.forms[0].dispatchEvent(new Event('input'));
};
const drawAll = () => {
  while (!all('#more')[0].hidden) all('#more')[0].click();
};
const box = (node) => node.getBoundingClientRect();
"""
# What each panel says of each system, with its command.
OPEN_EVERY_PANEL = """
drawAll();
return all('.mark').flatMap((mark) => {
  click(mark);
  return all('.evidence section').map((section) => [
    section.firstChild.textContent, all('code', section)[0]?.textContent]);
});"""


def knp(*sentences: list[tuple[str, str]]) -> str:
    """Each phrase is a word and its tags. The last of a sentence is a verb."""
    text = ""
    for number, phrases in enumerate(sentences, 1):
        text += f"# S-ID:story-{number}\n"
        for at, (word, tags) in enumerate(phrases, 1):
            is_last = at == len(phrases)
            head = -1 if is_last else len(phrases) - 1
            kind = ("動詞 2 * 0 母音動詞 1 基本形 2" if is_last
                    else "名詞 6 普通名詞 1 * 0 * 0")
            text += (f"* {head}D\n+ {head}D {tags}\n"
                     f"{word} {word} {word} {kind} NIL\n")
        text += "EOS\n"
    return text


STORY = knp(
    [("ＫＹＯＴＯ", ""), ("猫", ""),
     ("見る", '<rel type="ガ" target="不特定:人１"/>'
            '<rel type="ガ２" target="猫" sid="story-1" id="1"/>')],
    [*((f"とてもとても長い名前{number}", "") for number in range(40)),
     ("寝る", '<rel type="ガ" target="猫" sid="story-1" id="1"/>'
            '<rel type="ヲ" target="著者"/>')])
ANYONE = """
task: japanese;  world: document;
type Role: "ガ";  predicate role: Int x Int x Role;  hidden: role;
factor: if isPred(p) & exophor(x,"不特定:人") add [role(p,x,"ガ")] * 2;
"""


class Browser:
    def __init__(self, driver: Any, folder: Folder) -> None:
        self.driver = driver
        self.folder = folder

    def open(self, page: str, width: int = 1280) -> None:
        self.driver.set_window_size(width, 720)
        self.driver.get("about:blank")
        self.driver.get((self.folder.path / page).as_uri())

    def run(self, script: str) -> Any:
        return self.driver.execute_script(HELPERS + script)

    def wait_for(self, condition: str) -> None:
        self.driver.execute_async_script(HELPERS + f"""
            const look = () => ({condition}) ? arguments[0]()
                                             : setTimeout(look, 10);
            look();""")

    def press(self, key: str) -> None:
        webdriver.ActionChains(self.driver).send_keys(key).perform()


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Folder:
    made = Folder(tmp_path_factory.mktemp("it's a folder"))
    made.write("story.knp", STORY)
    made.write("anyone.pml", ANYONE)
    made.run(f"""
        kumiko compare pas-local joint {CORPUS} --epochs 3 --html two.html
        kumiko infer two.models/joint.kumiko --data knp --ids test.id -o out
        kumiko eval --gold knp --system out --html out.html
        touch none.weights
        kumiko compare two.models/pas-local.kumiko anyone.pml+none.weights \\
            --data story.knp --html story.html""")
    return made


@pytest.fixture(scope="module")
def browser(folder: Folder) -> Iterator[Browser]:
    if not (program := shutil.which("chromedriver")):
        pytest.skip("needs chromedriver")
    options = webdriver.ChromeOptions()
    # The sandbox cannot start as root. No name resolves: the page is offline.
    for flag in ("headless", "no-sandbox", "disable-gpu",
                 "disable-dev-shm-usage", "disable-background-networking",
                 "disable-component-update",
                 "host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(service=webdriver.chrome.service.Service(program),
                          options=options) as driver:
        yield Browser(driver, folder)


def check_commands(browser: Browser, model: str = "MODEL") -> list[str]:
    """Runs each command of the open page, and returns what the page said."""
    sections = dict.fromkeys((said, command) for said, command
                             in browser.run(OPEN_EVERY_PANEL))
    assert sections
    for said, command in sections:
        output = browser.folder.run(
            "cd /\n" + command.replace("MODEL", model, 1))
        if " --atom " in command or " --arc " in command:
            assert (": true" in output) == (" has it" in said), command
    return [said for said, _ in sections]


def test_commands_run_anywhere_and_for_what_a_model_lacks(
        browser: Browser) -> None:
    browser.open("story.html")
    said = "\n".join(check_commands(browser))
    for reason in ("the model has no such label", "no such referent",
                   "outside the predicate's world", "it does not exist",
                   "It has 不特定:人 (wrong, local score +2.000) instead"):
        assert reason in said


def test_commands_of_an_output_fit_a_model_of_documents(
        browser: Browser) -> None:
    browser.open("out.html")
    browser.run("choose('find', 'sample44')")
    check_commands(browser, '"$OLDPWD"/two.models/joint.kumiko')


@pytest.mark.parametrize("command, sentence", [
    ("compare global.pml --local --data train.atoms --test test.atoms",
     "test-4"),
    (f"compare ja-dependencies {CORPUS} --epochs 1", "sample43-1"),
    ("compare srl-local --data en.conllu --folds 2", "two"),
    ("infer two.models/joint.kumiko --data knp/sample43.knp", "sample43-1"),
    ("compare topic.mln --data a.db --query Topic", ""),
])
def test_commands_of_other_tasks_run(
        browser: Browser, command: str, sentence: str) -> None:
    browser.folder.write("en.conllu", ENGLISH)
    browser.folder.write("topic.mln", "Word(doc)\nTopic(doc)\n"
                         "2 Word(d) => Topic(d)\n-1 Topic(d)\n")
    browser.folder.write("a.db", "Word(A)\nTopic(A)\nTopic(B)\n")
    browser.folder.run(f"kumiko {command} --html other.html")
    browser.open("other.html")
    browser.run(f"choose('find', '{sentence}')")
    check_commands(browser)


@pytest.mark.parametrize("arc, message", [
    ("1,2", "takes FROM,TO,LABEL"), ("x,2,ガ", "takes FROM,TO,LABEL"),
    ("2,44,ガ", "story has 44 phrases"), ("-1,0,ガ", "story has 44 phrases"),
    ("2,1,ガ --atom 'isArg(1)'", "takes the place of --atom")])
def test_explain_refuses_a_bad_arc(
        folder: Folder, arc: str, message: str) -> None:
    assert message in folder.run("kumiko explain two.models/pas-local.kumiko "
                                 f"--data story.knp --arc={arc}", status=2)


def test_piped_data_gets_no_command(browser: Browser) -> None:
    browser.folder.run("cat knp/sample43.knp | kumiko infer "
                       "two.models/joint.kumiko --data - --html piped.html")
    browser.open("piped.html")
    assert {command for _, command in browser.run(OPEN_EVERY_PANEL)} == {None}


def test_copy_takes_the_command_with_the_model_that_was_typed(
        browser: Browser) -> None:
    browser.open("out.html")
    browser.run("click(all('.mark')[0]); all('.evidence input')[0].focus()")
    browser.press("m.kumiko")
    browser.run("return all('.command button')[0]").click()
    browser.wait_for("texts('.command button')[0] === 'Copied'")
    command, = browser.run("return texts('code')")
    assert command.startswith("kumiko explain m.kumiko --data ")
    find = browser.run("return document.forms[0].elements.find")
    find.send_keys(webdriver.Keys.CONTROL, "v")
    assert find.get_property("value") == command


def test_arcs_agree_with_the_scorer(browser: Browser) -> None:
    scores, = browser.folder.tables(
        "kumiko eval --gold knp --system out").values()
    row, = (row for row in scores
            if (row["label"], row["category"]) == ("ヲ", "dep"))
    for page in ("two.html", "out.html"):
        browser.open(page)
        assert browser.run("""
            choose('case', 'ヲ'); choose('kind', 'dep'); drawAll();
            const marks = all('.card').flatMap((card) =>
              all('.mark:not(.dim)', all('.row', card).pop()))
                .filter((mark) => mark.ariaLabel.endsWith('(dep)'));
            return [marks.filter((mark) => mark.matches('.right')).length,
                    marks.length];""") == [row["correct"], row["system"]]


@pytest.mark.parametrize("name, value", [
    ("case", "ガ"), ("kind", "exophora"), ("find", "著者 を")])
def test_errors_has_the_filters_of_the_page(
        browser: Browser, name: str, value: str) -> None:
    mended, = browser.folder.tables(
        "kumiko errors two.models/joint.kumiko --data knp --ids test.id "
        "--against two.models/pas-local.kumiko --show mended "
        f"--{name} '{value}'")["In all"]
    browser.open("two.html")
    assert f" · {mended['mended']} mended · " in browser.run(f"""
        choose('show', 'mended'); choose('{name}', '{value}');
        return texts('#count')[0];""")


def test_the_verdict_comes_first(browser: Browser) -> None:
    browser.open("two.html")
    verdict, = browser.run("return texts('#verdicts p')")
    assert verdict.startswith("joint is better than pas-local on 14 documents")
    assert verdict.endswith("(p < 0.001).")
    assert "< 0.001" in browser.run("return texts('details[open] td')")
    assert browser.run("return all('#charts circle').length") == 12
    browser.open("story.html")
    assert "too few to tell" in browser.run("return texts('#verdicts')[0]")


def test_a_numbered_referent_is_the_one_that_a_system_gives(
        browser: Browser) -> None:
    browser.open("story.html")
    said = browser.run("""
        click(all('.mark').find((mark) => mark.ariaLabel.includes('人１')));
        return texts('.evidence section > p');""")
    assert said[1] == "anyone.pml+none.weights has it; local score +2.000. "


def test_an_earlier_sentence_is_shown_and_is_no_referent(
        browser: Browser) -> None:
    browser.open("story.html")
    assert browser.run("""
        return [texts('.context'), texts('.context b'), texts('.elsewhere')[0],
                texts('.referent').includes('著者')];""") == [
        ["↑1 ＫＹＯＴＯ猫見る"], ["猫"], "↑1 猫", True]


@pytest.mark.parametrize("width", [1280, 1920])
def test_names_and_labels_stay_in_view_in_a_long_sentence(
        browser: Browser, width: int) -> None:
    browser.open("story.html", width)
    assert browser.run("return box(all('.card')[0]).width") > width - 100
    for share in (0, 0.5, 1):
        browser.run(f"""const rows = all('.rows')[1];
            rows.scrollLeft = {share} * rows.scrollWidth;""")
        browser.wait_for("""[all('.rows')[1]].every((rows) => {
            const [frame, gold] = [box(rows), all('.row', rows)[0]];
            const name = box(all('.name', gold)[0]);
            return rows.scrollWidth > 2 * frame.width &&
                name.left === frame.left && all('.label', gold).map(box).every(
                  (one) => one.left >= name.right && one.right <= frame.right);
            })""")


def test_keys_open_and_close_a_panel_within_the_window(
        browser: Browser) -> None:
    browser.open("two.html")
    browser.run("""const mark = all('.card')[3].querySelector('.mark');
        mark.focus(); mark.scrollIntoView({block: 'end'});""")
    state = """const [panel] = all('.evidence');
        return panel ? box(panel).top > 0 && box(panel).bottom <= innerHeight
                     : 'closed';"""
    for key, wanted in [(" ", True), (webdriver.Keys.ESCAPE, "closed"),
                        (webdriver.Keys.ENTER, True), (" ", "closed")]:
        browser.press(key)
        assert browser.run(state) == wanted
    assert browser.run("""const mark = document.activeElement;
        return [getComputedStyle(mark).outlineStyle,
                getComputedStyle(all('rect', mark)[0]).strokeWidth];
        """) == ["none", "2px"]


def test_filters_follow_the_address_and_start_at_the_top(
        browser: Browser) -> None:
    browser.open("two.html")
    browser.run("choose('case', 'ヲ'); scrollTo(0, 3000)")
    browser.run("choose('case', 'ガ')")
    top = "Math.abs(box(all('#browser')[0]).top) < 1"
    assert browser.run(f"return {top}")
    browser.driver.get(
        browser.driver.current_url.partition("#")[0] + "#show=mended")
    browser.wait_for("document.forms[0].elements.show.value === 'mended'")
    assert browser.run(f"""return [{top},
        document.forms[0].elements.case.value,
        texts('.card h3').every((text) => text.includes('mended'))]""") == [
        True, "", True]


@pytest.mark.parametrize("find, cards, hits", [
    ("著者", 1, ["著者"]),
    ("不特定:人1", 1, ["不特定:人"]),
    ("kyoto", 1, ["ＫＹＯＴＯ"]),
    ("見る　Kyoto", 1, ["ＫＹＯＴＯ", "見る"]),
    ("猫見", 1, ["猫", "見る"]),
    ("猫", 2, ["猫", "↑1 猫"]),
    ("STORY-2", 1, ["story-2"]),
    ("見る 寝る", 0, []),
])
def test_find_marks_what_it_finds(
        browser: Browser, find: str, cards: int, hits: list[str]) -> None:
    browser.open("story.html")
    assert browser.run(f"""choose('find', '{find}');
        return [all('.card').length, [...new Set(texts('.hit, mark'))]];
        """) == [cards, hits]


def test_a_parser_is_compared_and_drawn_by_its_own_task(
        browser: Browser) -> None:
    folder = browser.folder
    folder.run("""
        head -2 train.id > few.id
        kumiko train ja-dependencies --data knp --ids few.id -o d.kumiko
        kumiko infer d.kumiko --data knp --ids test.id -o parses""")
    scores, = folder.tables(
        "kumiko eval --gold knp --system parses --html parses.html").values()
    links, = (row for row in scores if row["label"] == "phrase links")
    assert links["correct"] < links["system"]
    compared = folder.tables("kumiko compare d.kumiko parses --data knp "
                             "--html both.html")["By label"]
    assert [row["F"] for row in compared] == [links["F"]] * 2
    heads, = (row for row in scores if row["label"] == "bunsetsu heads")
    for page in ("parses.html", "both.html"):
        browser.open(page)
        assert f"F {heads['F']:.2f} for bunsetsu heads" in browser.run(
            "return texts('#verdicts')[0]")
        assert browser.run("""drawAll();
            return all('.card').flatMap((card) =>
              all('.wrong', all('.row', card).pop())).length;
            """) == links["system"] - links["correct"]
    assert "compare each apart" in folder.run(
        f"kumiko compare d.kumiko pas-local {CORPUS}", status=2)


def test_hostile_text_stays_text_in_the_page_and_in_the_command(
        browser: Browser) -> None:
    word = "</script><script>document.title='x'</script>{{title}}$(touch y)"
    folder = browser.folder
    folder.write("it's <b>.atoms", f'>> it\'s <i> $HOME\n>word\n0 "{word}"\n'
                                   f'>pick\n0 "{word}"\n')
    folder.write("<u>.pml",
                 "hidden: pick; factor: if word(i,s) add [pick(i,s)] * 1.5;\n"
                 "factor: if word(i,s) add [!pick(i,s)] * 0.25;\n")
    folder.run("kumiko compare '<u>.pml' --data it*.atoms --html odd.html")
    browser.open("odd.html")
    *shown, command = browser.run("""
        click(all('.mark.right')[0]);
        return [document.title, all('main script, main i, main u').length,
                texts('.word')[0], texts('section > p').pop(),
                texts('code')[0]];""")
    assert shown == ["kumiko compare", 0, word,
                     "<u>.pml has it; local score +1.250. "]
    assert "false scores 1.250 less" in folder.run(command)
    assert not (folder.path / "y").exists()
