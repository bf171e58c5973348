//! The examples that `--help` ends with.

/// Each is shown under its own command, and those that are marked under the program too.
const EXAMPLES: &[(&str, &str, bool)] = &[
    ("play my-mod:my-room", "Play a room that a mod ships", true),
    (
        "play my-room.ron --mod my-mod",
        "Play your own room, with a mod that you are writing",
        false,
    ),
    ("edit my-room.ron", "Build a room", true),
    (
        "run base:first-room --bot fair --record win.replay",
        "Have the bot play, and keep a replay",
        true,
    ),
    (
        "run my-room.ron --script steps.ron --json",
        "Play a script, and print the end state",
        false,
    ),
    (
        "shot base:first-room --out room.png",
        "Draw a room as it begins",
        false,
    ),
    ("replay win.replay --watch", "Watch a replay", false),
    (
        "playtest my-room.ron --report report.html",
        "See how hard a room is",
        false,
    ),
    (
        "check my-room.ron my-mod",
        "Find every problem in a room and a mod",
        false,
    ),
    (
        "forge my-mod --out forged",
        "Write a mod's models, textures and sounds as files",
        false,
    ),
    (
        "room set my-room.ron foe health 8",
        "Change one property of one object",
        false,
    ),
    (
        "why my-mod:my-kind health",
        "See which mod set a value",
        false,
    ),
    (
        "show kind my-mod:my-kind --mod my-mod",
        "See a kind after every patch",
        false,
    ),
    (
        "why my-mod:my-kind body.radius",
        "See which mod set a field",
        false,
    ),
    ("mod search", "See which mods can be installed", true),
    ("mod install NAME", "Install one of those", false),
    (
        "mod install my-mod-1.0.0.zip",
        "Install one from a file",
        false,
    ),
    (
        "mod new my-mod --luau",
        "Begin a mod of your own, with a script",
        true,
    ),
    ("mod new my-mod", "Begin one in Rust", false),
    ("mod build my-mod", "Compile it", false),
    ("mod test my-mod", "Check it and play its tests", false),
    (
        "mod texts my-mod --out my-mod.pot",
        "Gather its texts, for translators",
        false,
    ),
    ("mod pack my-mod", "Zip it, to share", false),
    (
        "mod publish my-mod --to 127.0.0.1:4100",
        "Send it to a hub",
        false,
    ),
    (
        "mod key backup my-key.ron",
        "Keep a copy of your key",
        false,
    ),
    ("hub my-hub", "Run a hub for this computer", false),
    ("hub my-hub --remove some-mod", "Take a mod off it", false),
    (
        "submit win.replay --to 127.0.0.1:4100",
        "Enter a win among its room's records",
        false,
    ),
    (
        "records my-mod:my-room --from 127.0.0.1:4100 --watch 1",
        "Watch the fastest win",
        false,
    ),
    (
        "serve base:first-room --listen 0.0.0.0:4000",
        "Host for your network, with no window",
        false,
    ),
    (
        "join K7M2Q5 --relay 192.168.1.20:4000",
        "Join a friend's game",
        true,
    ),
    (
        "relay --listen 0.0.0.0:4000",
        "Run a relay for your network",
        false,
    ),
    (
        "completions bash > ~/.local/share/bash-completion/completions/nightfalls",
        "For bash",
        false,
    ),
    (
        "completions fish > ~/.config/fish/completions/nightfalls.fish",
        "For fish",
        false,
    ),
];

/// `command`, and each below it, with its examples. `path` is what is typed before its arguments.
pub fn added_to(command: clap::Command, path: &str) -> clap::Command {
    let own = EXAMPLES.iter().filter(|(typed, _, is_marked)| {
        typed.starts_with(path) && (*is_marked || !path.is_empty())
    });
    let lines: String = own
        .map(|(typed, does, _)| format!("\n  {does}:\n    nightfalls {typed}"))
        .collect();
    let command = command.mut_subcommands(|below| {
        let path = format!("{path}{} ", below.get_name());
        added_to(below, &path)
    });
    if lines.is_empty() {
        command
    } else {
        command.after_help(format!("Examples:{lines}"))
    }
}
