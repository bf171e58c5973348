//! `--help`, and completion in a shell.

use crate::*;

#[test]
fn every_command_has_an_example_and_every_example_is_sound_usage() {
    let desk = Desk::with(&[]);
    let help = desk.run("--help").succeeds().out;
    let listed = help
        .split_once("Commands:\n")
        .unwrap()
        .1
        .split_once("\n\n")
        .unwrap()
        .0;
    let commands: Vec<_> = listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.len() > 12 && help.contains("Examples:"), "{help}");
    for command in commands {
        let help = desk.run(&format!("{command} --help")).succeeds().out;
        let examples: Vec<_> = help
            .lines()
            .filter_map(|line| line.strip_prefix("    nightfalls "))
            .collect();
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            // Arguments are read in order, so this is reached only if all before it are sound.
            let typed = example.split(" > ").next().unwrap();
            let said = desk.run(&format!("{typed} --help"));
            assert_eq!(said.code, Some(0), "{example}: {}", said.err);
        }
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_and_options() {
    let desk = Desk::with(&[]);
    desk.write("completions", &desk.run("completions bash").succeeds().out);
    for (typed, wanted) in [
        ("mod inst", "install"),
        ("run --bot e", "expert"),
        ("serve --until", "--until-over"),
    ] {
        let ask = format!(
            r#"source completions; COMP_WORDS=(nightfalls {typed}); COMP_CWORD=2; _nightfalls nightfalls "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[*]}}""#
        );
        let ask = ask.replace("CWORD=2", &format!("CWORD={}", typed.split(' ').count()));
        assert_eq!(
            Said::by(
                Command::new("bash")
                    .args(["-c", &ask])
                    .current_dir(desk.path(""))
            )
            .succeeds()
            .out
            .trim(),
            wanted
        );
    }
}
