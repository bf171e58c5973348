//! The `nightfalls` program: its arguments, and the command that each leads to.

mod arguments;
#[cfg(feature = "view")]
mod browser_host;
mod commands;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use content::{Problems, Severity};

use commands::{
    check, completions, edit, forge, join, mods, play, playtest, records, relay, replay, room, run,
    serve, shot, show, why,
};

/// A 3D melee game that is also a modding platform. With no command, it opens the title screen.
#[derive(Parser)]
#[command(name = "nightfalls", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Start with the built-in mods alone
    #[arg(long)]
    safe: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play a room
    Play(play::Play),
    /// Build a room in the editor
    Edit(edit::Edit),
    /// Play with no window, and print the end state
    Run(run::Run),
    /// Play as `run` does, then draw that frame; it needs no display
    Shot(shot::Shot),
    /// Check a replay or a bug report, watch it, or find the mods at fault
    Replay(replay::Replay),
    /// Have the bot play a room many times, and sum up how it went
    Playtest(playtest::Playtest),
    /// Find every problem in rooms and mods
    Check(check::Check),
    /// Build a mod's recipes into files, and lint them
    Forge(forge::Forge),
    /// Change a room's file with no window
    #[command(subcommand)]
    Room(room::Room),
    /// Print a kind, a material, a table, a room, a dialogue or an action as RON, after every patch
    Show(show::Show),
    /// Show one of a kind's values, and each mod that set it
    Why(why::Why),
    /// Install and manage mods, or write one
    #[command(subcommand)]
    Mod(mods::Mod),
    /// Serve an index and its website, and take uploads and records
    Hub(commands::hub::Hub),
    /// Enter a win among a room's records on a hub
    Submit(records::Submit),
    /// List a room's records on a hub, or watch one
    Records(records::ShowRecords),
    /// Join a co-op game by its code
    Join(join::Join),
    /// Host a co-op game with no window
    Serve(serve::Serve),
    /// Run a relay for co-op games, as an alternative to Supabase Realtime
    Relay(relay::Relay),
    /// Print a script that completes these commands in a shell
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    let matches = arguments::examples::added_to(Arguments::command(), "").get_matches();
    let Arguments { command, safe } =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut problems = Problems::default();
    let done = match command.unwrap_or_else(|| Command::Play(play::Play::title(safe))) {
        Command::Play(play) => play.run(&mut problems),
        Command::Edit(edit) => edit.run(&mut problems),
        Command::Room(command) => command.run(&mut problems),
        Command::Run(run) => run.run(&mut problems),
        Command::Shot(shot) => shot.run(&mut problems),
        Command::Replay(replay) => replay.run(&mut problems),
        Command::Playtest(playtest) => playtest.run(&mut problems),
        Command::Check(check) => check.run(&mut problems),
        Command::Forge(forge) => forge.run(&mut problems),
        Command::Show(show) => show.run(&mut problems),
        Command::Why(why) => why.run(&mut problems),
        Command::Mod(command) => command.run(&mut problems),
        Command::Hub(hub) => hub.run(&mut problems),
        Command::Submit(submit) => problems.note(submit.run()),
        Command::Records(records) => records.run(&mut problems),
        Command::Join(join) => join.run(&mut problems),
        Command::Serve(serve) => serve.run(&mut problems),
        Command::Relay(relay) => relay.run(&mut problems),
        Command::Completions(completions) => completions.run(Arguments::command(), &mut problems),
    };
    let succeeded = done.is_some() && problems.count(Severity::Error) == 0;
    terminal::printing::problems(&mut problems);
    if succeeded {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
