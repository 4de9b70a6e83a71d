//! The full screen, as a person at a terminal meets it.

use vt100::Color;

use super::pty::Terminal;
use super::{FORK, sit_in};

const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";
const SHIFT_LEFT: &str = "\x1b[1;2D";
const CTRL_C: &str = "\x03";

#[test]
fn stones_are_placed_by_arrows_mouse_and_typing() {
    let mut terminal = Terminal::play("--as all");
    terminal.press("\r").expect("played h8");
    terminal.press(&format!("{UP}{RIGHT} ")).expect("played i9");
    terminal.click(terminal.place_of("c12")).expect("played c12");
    terminal.press("k44\x7f\r").expect("played k4");
    terminal.press(&format!("{}\r", SHIFT_LEFT.repeat(4))).expect("played a4");
    let stone = |point| (terminal.cell(point).contents(), terminal.cell(point).fgcolor());
    assert_eq!([stone("c12"), stone("k4")], [("●", Color::Idx(16)), ("●", Color::Idx(231))]);
    terminal.press("quit\r").expect_restored().expect("Moves: h8 i9 c12 k4 a4");
}

#[test]
fn commands_are_clicked_tabbed_to_or_keyed() {
    let mut terminal = Terminal::play("--level 1 --seed 1");
    terminal.press("h8\r").expect("Nacre (white) played");
    terminal.click(terminal.find(" hint ").unwrap()).expect("Hint: ");
    terminal.press("\x1a").expect("Taken back").press("?").expect("take back your last move");
    terminal.press("\rres\t\r").expect("black resigned");
    terminal.press(CTRL_C).expect_restored();
}

#[test]
fn a_foul_is_marked_and_its_refusal_explained() {
    let mut terminal = Terminal::play(FORK);
    assert_eq!(terminal.cell("h8").contents(), "×");
    terminal.click(terminal.place_of("h8")).expect("(double-three)");
}

#[test]
fn the_terminal_is_restored_and_the_game_saved_however_it_ends() {
    for ending in ["quit\r", CTRL_C, "INT", "TERM", "HUP", "QUIT"] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("g.sgf");
        // The engine is deep in thought when the end comes.
        let mut terminal =
            Terminal::play(&format!("h8i9 --level 10 --clock 100h --save {}", file.display()));
        terminal.press("g10\r").expect("played g10");
        assert!(terminal.is_raw() && terminal.screen().alternate_screen());
        if ending.contains(char::is_uppercase) {
            terminal.signal(ending)
        } else {
            terminal.press(ending)
        };
        terminal.expect_restored();
        assert_eq!(sit_in(folder.path(), "g.sgf --as all", "").moves(), "h8 i9 g10", "{ending}");
    }
}

#[test]
fn a_thinking_engine_can_be_hurried_but_not_moved_for() {
    let mut terminal = Terminal::play("h8i9g10 --as black --level 10 --clock 100h");
    terminal.press("a1\r").expect("it is Nacre's turn");
    terminal.press("go\r").expect("Nacre (white) played");
}

#[test]
fn a_clock_runs_out_on_the_screen() {
    Terminal::play("--clock 0.3").expect("Time is up").expect("0:00.0");
}

#[test]
fn a_large_board_scrolls_and_a_small_window_is_survived() {
    let mut terminal = Terminal::play("--as all --size 26");
    assert!(terminal.find(" 26 ┌").is_none());
    terminal.press("a26\r").expect(" 26[●]");
    terminal.resize(20, 6).expect("Nacre needs").resize(44, 12).expect(" undo ");
    terminal.press("?").expect("meanings.");
    terminal.press("z1\r").expect("[●]1").resize(120, 40).expect(" 26 ●");
}

#[test]
fn without_colour_the_stones_are_letters() {
    let terminal = Terminal::with("h8i9", &[("NO_COLOR", "1")]);
    assert_eq!([terminal.cell("h8").contents(), terminal.cell("i9").contents()], ["X", "O"]);
    assert_eq!(terminal.cell("a1").bgcolor(), Color::Default);
}

#[test]
fn an_opening_shows_its_zone_its_choices_and_its_offers() {
    let mut terminal = Terminal::play("--as all --opening-rule rif");
    terminal.press("h8 h9\r").expect("place move 3");
    let shade = |point| terminal.cell(point).bgcolor();
    assert!(shade("f6") == shade("j10") && shade("f6") != shade("e5"));
    terminal.press("i9\r").expect(" stay   swap ");
    terminal.click(terminal.find(" swap ").unwrap()).expect("swapped");
    terminal.press("g7\rg9\rj10\r").expect("keep one");
    assert_eq!(terminal.cell("g9").contents(), "?");
    terminal.click(terminal.place_of("g9")).expect("kept g9");
}

#[test]
fn the_view_follows_the_play_on_the_unbounded_board() {
    let mut terminal = Terminal::play("--as all --rule unbounded");
    terminal.press("\r").expect("played 0,0").press("-500,9000\r").expect("played -500,9000");
    terminal.expect("9001 ");
    let (row, column) = terminal.find("[●]").unwrap();
    terminal.click((row + 1, column + 3)).expect("played -499,8999");
}
