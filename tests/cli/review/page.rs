//! The page, in a real browser. It is one test, since a browser is slow to start.

use serde_json::{Value, json};

use super::browser::Browser;
use super::{folder, review_in, sgf};
use crate::run::{printed, strings};

const NAME: &str = "<script>";
const MARKUP: &str = "</script><img src=absent.png><!-- & {{ 1 }}";

#[test]
fn the_page_works_offline_in_a_browser() {
    let Some(mut browser) = Browser::start() else { return };
    let first = sgf(&format!("PB[{NAME}]PW[{MARKUP}]EV[{MARKUP}]C[{MARKUP}]"));
    let second = "(;GM[4]SZ[20]RU[renju]AB[aa]PL[W];W[jj];B[];W[kk])";
    let files = folder(&[("a.sgf", &first), ("b.sgf", second)]);
    let report = printed(&mut review_in(&files, "a.sgf b.sgf --html page.html --json"));
    let moves = serde_json::from_str::<Value>(&report).unwrap()["games"][0]["moves"].take();

    let browser = &mut browser;
    browser.resize(1280, 800);
    browser.open(&files.path().join("page.html"));
    assert_eq!([browser.text("#title"), browser.text("#verdict")], ["6. a1", "Blunder"]);
    keys_and_clicks_step(browser);
    the_chart_is_tied_to_the_board(browser, &moves);
    a_mistake_leads_to_its_better_line(browser, &moves);
    names_stay_text(browser);
    it_fits_a_phone(browser);
    it_follows_light_and_dark(browser);
    another_game_can_be_picked(browser);
    nothing_failed_and_nothing_was_fetched(browser);
}

fn stones(browser: &mut Browser) -> String {
    strings(&browser.each("#stones .stone", "it.dataset.point")).concat()
}

fn keys_and_clicks_step(browser: &mut Browser) {
    for (key, expected) in [
        ("End", super::GAME),
        ("ArrowRight", super::GAME),
        ("Home", ""),
        ("ArrowLeft", ""),
        ("ArrowRight", "h8"),
        ("ArrowRight", "h8h9"),
    ] {
        browser.press(key);
        assert_eq!(stones(browser), expected, "{key}");
    }
    assert_eq!(browser.text("#comment"), "my note");
    for (target, across, expected) in [
        ("#forward", 0.5, "h8h9i8"),
        ("#board", 0.9, "h8h9i8i9"),
        ("#back", 0.5, "h8h9i8"),
        ("#moves button", 0.5, "h8"),
    ] {
        browser.click(target, across);
        assert_eq!(stones(browser), expected, "{target}");
    }
    let is_on_star =
        "it.getBoundingClientRect().x - document.querySelector('.star').getBoundingClientRect().x";
    let offset = browser.each(".ring", is_on_star)[0].as_f64().unwrap();
    assert!((-20.0..0.0).contains(&offset), "h8 is {offset} pixels from the middle");
}

fn the_chart_is_tied_to_the_board(browser: &mut Browser, moves: &Value) {
    browser.click("#chart", 4.0 / 9.0);
    assert_eq!(stones(browser), "h8h9i8i9");
    browser.press("ArrowRight");
    let cursor = browser.each("#cursor", "parseFloat(it.style.left)")[0].as_f64().unwrap();
    assert!((cursor - 500.0 / 9.0).abs() < 0.01, "{cursor}");
    let rate = moves[4]["black_win_rate"].as_f64().unwrap();
    let is_filled =
        |rate: f64| format!("it.isPointInFill({{x: {cursor}, y: {}}})", 100.0 * (1.0 - rate));
    assert_eq!(browser.each("#area", &is_filled(rate - 0.005)), json!([true]));
    assert_eq!(browser.each("#area", &is_filled(rate + 0.005)), json!([false]));
}

fn a_mistake_leads_to_its_better_line(browser: &mut Browser, moves: &Value) {
    browser.click("#moments .blunder", 0.5);
    assert_eq!(browser.each(".better", "it.dataset.point"), json!([moves[5]["best"]]));
    let line = strings(&moves[5]["line"]);
    browser.click("#lines button", 0.5);
    assert_eq!(stones(browser), format!("h8h9i8i9j8{}", line.concat()));
    browser.press("ArrowLeft");
    assert_eq!(stones(browser), format!("h8h9i8i9j8{}", line[..line.len() - 1].concat()));
    browser.press("Escape");
    assert_eq!(stones(browser), "h8h9i8i9j8a1");
}

fn names_stay_text(browser: &mut Browser) {
    browser.press("Home");
    assert_eq!(["#black", "#white", "#comment"].map(|id| browser.text(id)), [NAME, MARKUP, MARKUP]);
    assert!(browser.text("#details").ends_with(MARKUP));
    assert_eq!(browser.each("script, img", "it.type"), json!(["application/json", "module"]));
}

fn it_fits_a_phone(browser: &mut Browser) {
    browser.resize(340, 700);
    browser.press("]");
    assert_eq!(browser.each("html", "it.scrollWidth - it.clientWidth"), json!([0]));
    assert!(browser.each("#board", "it.clientWidth")[0].as_u64() > Some(290));
}

fn it_follows_light_and_dark(browser: &mut Browser) {
    let red = "Number(getComputedStyle(it).backgroundColor.match(/\\d+/)[0])";
    for (scheme, brightness) in [("light", 200..256), ("dark", 0..50)] {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        browser.call("Emulation.setEmulatedMedia", json!({"features": features}));
        assert!(brightness.contains(&browser.each("body", red)[0].as_u64().unwrap()), "{scheme}");
    }
    browser.click("#theme", 0.5);
    assert!(browser.each("body", red)[0].as_u64() > Some(200));
}

fn another_game_can_be_picked(browser: &mut Browser) {
    browser.each("#games", "(it.selectedIndex = 1, it.dispatchEvent(new Event('change')))");
    browser.press("End");
    assert_eq!(stones(browser), "a20j11k10");
    assert_eq!(browser.each(".stone.white", "it.textContent"), json!(["1", "3"]));
}

fn nothing_failed_and_nothing_was_fetched(browser: &Browser) {
    let named =
        |method: &'static str| browser.events.iter().filter(move |it| it["method"] == method);
    for complaint in ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"] {
        assert_eq!(named(complaint).next(), None);
    }
    let urls = named("Network.requestWillBeSent")
        .map(|it| it["params"]["request"]["url"].as_str().unwrap());
    let fetched: Vec<_> = urls.filter(|url| !url.starts_with("data:")).collect();
    assert!(matches!(fetched[..], [page] if page.ends_with("/page.html")), "{fetched:?}");
}
