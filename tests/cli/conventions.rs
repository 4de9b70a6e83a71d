//! What holds for every command: colour, pipes, help and completions.

use crate::run::{nacre, printed, process, text};

#[test]
fn colour_is_for_terminals_and_can_be_forced_or_refused() {
    let command = "analyse h8i9 --depth 2";
    assert!(text(command).bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
    let forced = printed(nacre(command).env("CLICOLOR_FORCE", "1"));
    assert!(forced.contains('\x1b') && forced.contains('●'));
    let refused = printed(nacre(command).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"));
    assert!(!refused.contains(['\x1b', '●']));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for command in [
        "show",
        "show --json",
        "analyse --infinite",
        "bench",
        "completions bash",
        "review h8 --nodes 9",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = process(command).stdout(writer).output().unwrap();
        assert_eq!((run.status.code(), &run.stderr[..]), (Some(0), &b""[..]), "{command}");
    }
}

#[test]
fn each_shell_gets_completions_of_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = text(&format!("completions {shell}"));
        assert!(script.contains("analyse") && script.contains("to-move"), "{shell}");
    }
}

#[test]
fn the_help_of_every_command_has_an_example() {
    let (mut commands, mut lacking, mut checked) = (vec!["nacre".to_owned()], Vec::new(), 0);
    while let Some(command) = commands.pop() {
        let help = text(&format!("{} --help", &command["nacre".len()..]));
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next());
        let below: Vec<_> =
            names.filter(|&name| name != "help").map(|name| format!("{command} {name}")).collect();
        if below.is_empty() {
            checked += 1;
            if !help
                .split_once("\nExample")
                .is_some_and(|(_, examples)| examples.contains(&command))
            {
                lacking.push(command);
            }
        }
        commands.extend(below);
    }
    assert!(checked > 10, "only {checked} commands were found");
    assert!(lacking.is_empty(), "no example for {lacking:?}");
}
