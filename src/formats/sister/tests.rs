use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::formats::{self, FormatError, ReadOptions as Wanted};
use crate::game::sister::tests::{set_up, turn};
use crate::game::sister::{Color, Game, Position};

fn of(game: Game) -> Wanted {
    Wanted { sister_game: Some(game), ..Wanted::default() }
}

fn read(text: &str, wanted: Wanted) -> Result<Position, FormatError> {
    let mut file =
        formats::read(text.as_bytes(), "".as_ref(), &Wanted { first_only: true, ..wanted })?;
    let saved = file.sister_games.pop().map(|saved| saved.position);
    saved.ok_or_else(|| file.games.remove(0).err().unwrap_or(FormatError::new("no sister game")))
}

fn refusal(text: &str, wanted: Wanted) -> String {
    read(text, wanted).unwrap_err().to_string()
}

#[test]
fn every_game_comes_back_from_both_forms() {
    for (game, list) in [
        (Game::RedBasic, "j10 j11 k10 k11 l10 l11+m10 a1"),
        (Game::RedAdvanced, "j10 j11+s19 k10 k11 l10+a1"),
        (Game::ThreePlayer, "j10 j11 j12 k10"),
        (Game::Connect6, "j10 j11 j12 k10"),
        (Game::Unbounded, "0,0 -1,2 1000000000,-1000000000"),
    ] {
        let size = "25x19".parse().ok().filter(|_| game != Game::Unbounded);
        let reds = (game == Game::RedAdvanced).then_some(3);
        let position = read(list, Wanted { size, reds, ..of(game) }).unwrap();
        assert_eq!(write_list(&position), list);
        let sgf =
            write_sgf(&position, &Header { names: vec!["a]b\\".to_owned()], ..Header::default() });
        assert_eq!(read(&sgf, Wanted::default()), Ok(position), "{sgf}");
        let start = read(&sgf, Wanted { last_move: Some(2), ..Wanted::default() }).unwrap();
        assert!(list.split(' ').take(2).eq(write_list(&start).split(' ')), "{sgf}");
    }
}

#[test]
fn a_set_up_is_saved_with_its_mover() {
    let mut position = set_up(Game::ThreePlayer, ["a1", "b2 b3", "c3"], Color::Red);
    assert_eq!(
        read(&write_sgf(&position, &Header::default()), Wanted::default()).as_ref(),
        Ok(&position)
    );
    position.play(turn(Game::ThreePlayer, "j10")).unwrap();
    assert_eq!(read(&write_sgf(&position, &Header::default()), Wanted::default()), Ok(position));
}

#[test]
fn the_first_version_opens_and_a_newer_one_is_refused() {
    let sgf = "(;FF[4]GM[4]SZ[19]RU[red-advanced]XV[1]XN[3];B[jj];W[ji]XS[aa](;B[kj])(;B[ij]))";
    let position = read(sgf, Wanted::default()).unwrap();
    assert_eq!((write_list(&position).as_str(), position.reds_left()), ("j10 j11+a19 k10", 2));
    assert!(refusal(&sgf.replace("XV[1]", "XV[2]"), Wanted::default()).contains("version 2"));
}

#[test]
fn a_connect6_turn_may_be_one_node() {
    let position = read("(;GM[511];B[JJ];W[ijkj];B[aa][bb])", Wanted::default()).unwrap();
    assert_eq!(write_list(&position), "j10 i10 k10 a19 b18");
}

#[test]
fn every_style_of_list_gives_the_same_moves() {
    for list in
        ["J10J11+K11K10", "1. j10 j11 + k11 # a1+a2\n2. k10", r#"["j10", "j11＋k11", "k10"]"#]
    {
        assert_eq!(write_list(&read(list, of(Game::RedAdvanced)).unwrap()), "j10 j11+k11 k10");
    }
    for list in ["(0, 0) (-1, 2)", "1. 0,0\n2. −1，+2.", r#"["0,0", "-1,2"]"#, "0,0;-1,2 # 5,5"]
    {
        assert_eq!(write_list(&read(list, of(Game::Unbounded)).unwrap()), "0,0 -1,2", "{list}");
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (game, text, told) in [
        (Game::RedAdvanced, "j10 j11+k11 k10 zz", "move 4: \"zz\" is not a point (such as h8)"),
        (Game::RedAdvanced, "j10 j11+", "move 2: a + goes between a stone and one red stone"),
        (Game::RedAdvanced, "j10 j11+a1+a2", "move 2: a + goes between a stone and one red stone"),
        (Game::RedAdvanced, "j10+k10", "move 1, k10: the next red stone is white's"),
        (
            Game::RedBasic,
            "a1 b1 c1 d1 e1 f1",
            "move 6, f1: white must add the red stone to this move",
        ),
        (Game::Connect6, "j10 k10+l10", "move 2, l10: this game has no red stones"),
        (Game::Connect6, "j10 pass", "move 2: this game has no passes"),
        (Game::Connect6, "(;B[jj];W[aa]\n;B[bb])", "line 2: move 3: it is not black's turn"),
        (Game::Unbounded, "0,0 1,1 0,0", "move 3, 0,0: the point is taken"),
    ] {
        assert_eq!(refusal(text, of(game)), told);
    }
    assert!(refusal("0,0 1 1", of(Game::Unbounded)).starts_with("move 2: \"1\" is not a point"));
    let endless: String = (0..=MAX_STONES).map(|x| format!("{x},0 ")).collect();
    assert_eq!(refusal(&endless, of(Game::Unbounded)), "there are more than 10000 stones");
}

#[test]
fn a_damaged_text_is_refused_or_comes_back_from_sgf() {
    const LETTERS: &[u8] = b"()[];+,-:. 019ajzBWXSA\xff";
    let samples = [
        "(;GM[4]SZ[19]RU[red-advanced]XV[1]XN[3]AB[aa:bc]XA[dd]PL[W];W[ji];B[jj]XS[ss](;W[kj])(;W[ij]))",
        "(;GM[511];B[JJ];W[ijkj];B[aa][bb])",
        "(;RU[unbounded]AW[5,5];B[-1,2];W[0,0])",
        "1. j10 j11+k11 2. a1 s19",
        "0,0 -1,2 (3, 4)",
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut accepted = 0;
    for round in 0..6000 {
        let mut bytes = samples[round % samples.len()].as_bytes().to_vec();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..bytes.len());
            let letter = LETTERS[random.random_range(0..LETTERS.len())];
            bytes.splice(
                at..at + random.random_range(0..2),
                random.random_bool(0.5).then_some(letter),
            );
        }
        let (text, game) = (String::from_utf8_lossy(&bytes), Game::ALL.get(round % 6).copied());
        if let Ok(position) = read(&text, Wanted { sister_game: game, ..Wanted::default() }) {
            assert_eq!(
                read(&write_sgf(&position, &Header::default()), Wanted::default()),
                Ok(position),
                "{text}"
            );
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}

#[test]
fn connect6_turns_open_as_other_programs_write_them() {
    let game = "(;GM[511];B[jjjj];W[aaab];B[kjlj];W[acae];B[mjnj];W[sasb];B[ojpj]";
    let position = read(&format!("{game})"), Wanted::default()).unwrap();
    assert!(write_list(&position).ends_with("s19 s18 o10") && position.outcome().is_some());
    for more in [";B[qj])", ";W[qj])"] {
        assert!(refusal(&format!("{game}{more}"), Wanted::default()).contains("already over"));
    }
    let two = formats::read(&b"(;GM[511];B[jj])(;GM[511])"[..], "".as_ref(), &Wanted::default());
    assert_eq!(two.unwrap().sister_games.len(), 2);
}
