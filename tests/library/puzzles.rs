use nacre::{Outcome, Position, Request, Rule, Size};

use crate::common::{rows, shared_data, some};
use crate::{points, think};

#[test]
fn the_public_wins_by_fours_are_found_and_played_out_to_the_five() {
    let Some(path) = shared_data("puzzles/vcf.tsv") else { return };
    let mut request = Request::default();
    // The search of fours gets a sixteenth of these. Most rows end within a thousand.
    request.nodes = Some(1_000_000);
    for row in some(rows(&path).into_iter().filter(|row| row[1] == "15")) {
        let [id, _, _, to_move, black, white, ..] = &row[..] else { panic!("{row:?}") };
        let winner = to_move.parse().unwrap();
        let mut position =
            Position::set_up(Rule::Renju, Size::default(), &points(black), &points(white), winner)
                .unwrap();
        let line = think(&position, &request).lines.remove(0);
        assert!(line.score.mate().is_some_and(|plies| plies > 0), "{id}: {line:?}");
        line.moves.iter().for_each(|&point| position.play(point).unwrap());
        assert_eq!(position.outcome(), Some(Outcome::Five(winner)), "{id}: {line:?}");
    }
}
