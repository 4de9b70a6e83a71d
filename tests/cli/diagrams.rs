//! Diagrams for teaching: letters, marks, a part of the board, and a game as a GIF.

use serde_json::json;

use crate::run::{json, nacre, printed, refusal};

fn drawn(command: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    printed(nacre(&format!("show {command} picture")).current_dir(&folder));
    std::fs::read(folder.path().join("picture")).unwrap()
}

fn svg(command: &str) -> String {
    String::from_utf8(drawn(&format!("{command} --svg"))).unwrap()
}

/// The delay of each frame, and the colours after the last.
fn play(command: &str) -> (Vec<u16>, Vec<[u8; 3]>) {
    let file = drawn(&format!("{command} --gif"));
    let mut gif = gif::Decoder::new(&file[..]).unwrap();
    let (width, palette) = (usize::from(gif.width()), gif.global_palette().unwrap().to_vec());
    let (mut delays, mut shown) = (Vec::new(), vec![[0; 3]; width * usize::from(gif.height())]);
    while let Some(frame) = gif.read_next_frame().unwrap() {
        delays.push(frame.delay);
        let [left, top, own_width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &index) in
            frame.buffer.iter().enumerate().filter(|it| Some(*it.1) != frame.transparent)
        {
            shown[(top + at / own_width) * width + left + at % own_width] =
                palette.as_chunks().0[usize::from(index)];
        }
    }
    (delays, shown)
}

#[test]
fn letters_labels_and_marks_go_on_the_board_and_stay_text() {
    let flags = "kagetsu --letters g9,j10 --label h8=<b& --mark i9,a1=square --mark h9";
    let picture = svg(flags);
    for part in [">A</text>", ">B</text>", ">&lt;b&amp;</text>", "class=\"triangle\""] {
        assert!(picture.contains(part), "{part}");
    }
    let shown = json(&format!("show {flags}"));
    assert_eq!(shown["labels"], json!({"g9": "A", "j10": "B", "h8": "<b&"}));
    assert_eq!(shown["marks"], json!({"i9": "square", "a1": "square", "h9": "triangle"}));
    assert!(!svg("g8a1i8c1h7e1h9g1 --rule renju --no-fouls").contains("#foul-mark"));
    assert_eq!(
        refusal(&mut nacre("show --letters p1")),
        "--letters p1: the point is off the board"
    );
    assert!(refusal(&mut nacre("show --mark h8=star")).contains("\"star\" is not a shape"));
}

#[test]
fn a_cropped_board_has_an_edge_only_where_the_board_ends() {
    let edges = |picture: &str| {
        picture
            .lines()
            .find(|line| line.contains("class=\"edge\""))
            .map_or(0, |it| it.matches('M').count())
    };
    let (whole, middle, corner) = (svg("h8"), svg("h8 i9 --crop"), svg("b2 h8 --crop e4:a1"));
    assert_eq!([&whole, &middle, &corner].map(|it| edges(it)), [4, 0, 2]);
    assert!(middle.contains(r#"width="300" height="300""#) && middle.contains(">f</text>"));
    assert!(corner.contains(r#"width="260" height="220""#) && !corner.contains("#white-stone"));
    assert_eq!(corner.matches("class=\"star\"").count(), 1);
}

#[test]
fn a_gif_has_a_frame_for_each_move_and_ends_as_the_last_position_alone_looks() {
    let game = "c3 d4 pass b2 --size 5";
    let (delays, end) = play(&format!("{game} --frame-time 0.5"));
    assert_eq!(delays, [50, 50, 50, 50, 250]);
    let (delays, alone) = play(&format!("{game} --number-from 9"));
    let (_, unnumbered) = play(&format!("{game} --no-numbers"));
    assert!(delays.len() == 1 && alone == unnumbered && alone != end);
    assert_eq!(play("--rule connect6 j10 i9 k9 --crop").0.len(), 3);
}
