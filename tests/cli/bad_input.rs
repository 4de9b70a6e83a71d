use crate::run::{nacre, refusal};

#[test]
fn a_bad_position_is_refused_with_its_cause_and_place() {
    for (position, complaint) in [
        ("h8i9h8", "move 3, h8: the point is taken"),
        ("h8p1", "move 2, p1: the point is off the board"),
        ("e5e6 --size 9x5", "move 2, e6: the point is off the board"),
        ("h8h9i8i9j8j9k8k9l8l9", "move 10, l9: the game is already over"),
        ("pass pass h8", "move 3, h8: the game is already over"),
        ("h8 i9 jj", "move 3: \"jj\" is not a point (such as h8)"),
        ("h8 --game 2", "--game 2: typed moves are only one game"),
        ("h8i9 --move 3", "--move 3: the game ends at move 2"),
        ("--black h8 --white h8", "in the set-up, h8: the point is taken"),
        ("--black h16", "in the set-up, h16: the point is off the board"),
        ("--black a1a2a3a4a5 --white b1b2b3b4b5", "in the set-up, both players have a five"),
    ] {
        for command in ["show", "analyse", "analyse --json"] {
            assert_eq!(refusal(&mut nacre(&format!("{command} {position}"))), complaint);
        }
    }
}

#[test]
fn a_bad_flag_is_refused_by_name() {
    for (command, cause) in [
        ("show --rule chess", "\"chess\" is not a rule"),
        ("show --rule 2", "\"2\" is not a rule"),
        ("show --from doc", "invalid value 'doc'"),
        ("show --encoding klingon", "\"klingon\" is not a character set"),
        ("show --game 0", "--game"),
        ("show --size 4", "\"4\" is not a size"),
        ("show --size 15x27", "\"15x27\" is not a size"),
        ("show --to-move red", "\"red\" is not a colour"),
        ("show --black pass", "\"pass\" is not a point"),
        ("show h8 --black a1", "cannot be used with"),
        ("analyse --time soon", "\"soon\" is not a duration"),
        ("analyse --time=-1", "\"-1\" is not a duration"),
        ("analyse --time 1 --infinite", "cannot be used with"),
        ("analyse --depth 0", "--depth"),
        ("analyse --nodes 0", "--nodes"),
        ("analyse --lines 0", "--lines"),
        ("analyse --threads 100000", "--threads"),
        ("analyse --hash 99999999", "--hash"),
        ("analyse h8 --only h8", "--only h8: the point is taken"),
        ("analyse h8 --exclude z9", "--exclude z9: the point is off the board"),
        ("analyse h8 --only h9 --exclude h9", "leave no point to play"),
        ("analyse h8 --only=", "leave no point to play"),
        ("openings generate --stones 5-3", "\"5-3\" is not a number of stones"),
        ("openings generate --stones 0-3", "\"0-3\" is not a number of stones"),
        ("openings generate --stones 20 --size 5", "20 stones fill over half of 5x5"),
    ] {
        let complaint = refusal(&mut nacre(command));
        assert!(complaint.contains(cause), "{command}: {complaint}");
    }
}

#[test]
fn bad_text_is_refused_with_its_source() {
    let folder = tempfile::tempdir().unwrap();
    for (bytes, cause) in [
        (b"\xff\xfeh\x008\0\n\0i".to_vec(), "line 2 is not valid UTF-16"),
        (vec![b' '; (1 << 20) + 1], "line 1 is longer than 1 MB"),
        (b"h8\nh8".to_vec(), "move 2, h8: the point is taken"),
        (b"h8 \x1b".to_vec(), "line 1: \"\\u{1b}\" is not a point (such as h8)"),
    ] {
        std::fs::write(folder.path().join("game.txt"), &bytes).unwrap();
        assert_eq!(
            refusal(nacre("show game.txt --rule 0").current_dir(&folder)),
            format!("game.txt: {cause}")
        );
        assert_eq!(
            refusal(nacre("show - --rule 0").write_stdin(bytes)),
            format!("standard input: {cause}")
        );
    }
}

#[cfg(unix)]
#[test]
fn a_huge_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 30) + 1).unwrap();
    assert!(refusal(nacre("show").arg(file.path())).ends_with(": it is longer than 1024 MB"));
}

#[test]
fn a_missing_file_is_not_taken_for_bad_moves() {
    for name in ["absent.txt", "g1.psq", "games/absent"] {
        assert!(refusal(nacre("show").arg(name)).starts_with(&format!("{name}: ")));
    }
}

#[cfg(unix)]
#[test]
fn moves_that_are_not_utf8_are_refused() {
    use std::os::unix::ffi::OsStrExt;

    let moves = std::ffi::OsStr::from_bytes(b"h8\xff");
    assert_eq!(refusal(nacre("show").arg(moves)), "the move list is not valid UTF-8");
}
