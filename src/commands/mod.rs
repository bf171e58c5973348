//! One file for each command. Each gives `None` if it failed, having noted why.

pub mod check;
pub mod completions;
pub mod edit;
pub mod forge;
pub mod hub;
pub mod join;
pub mod mods;
pub mod play;
pub mod playtest;
pub mod records;
pub mod relay;
pub mod replay;
pub mod room;
pub mod run;
pub mod serve;
pub mod shot;
pub mod show;
pub mod why;

/// For the commands that draw, in a build that can't.
#[cfg(not(feature = "view"))]
fn no_graphics() -> content::Problem {
    content::Problem::error("this build of the game has no graphics").help(
        "`run` plays without them; for `play`, `edit` and `shot`, build with the default features",
    )
}
