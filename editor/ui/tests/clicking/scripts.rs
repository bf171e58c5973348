//! The script editor and the log.

use super::*;

const MAIN: &str = "local nf = require(\"@nightfalls\")\nlocal mod = {}\nfunction mod.tick()\n\tnf.run.publish(\"phase\", 1)\nend\nreturn mod\n";

impl Builder {
    /// Leaves the first match selected in the text.
    fn finds(&mut self, words: &str) {
        self.write("Find", words);
        self.widget("The text").focus();
        self.settle();
    }

    fn phase(&self) -> Option<f64> {
        let values = self.editor().live()?.mods.values.values();
        values.filter_map(|own| own.get("phase")).copied().next()
    }
}

#[test]
fn what_is_found_is_typed_over_with_completion_and_a_save_reloads_the_running_game() {
    let mut builder = Builder::in_a_mod(&[("main.luau", MAIN)]);
    builder.key(Key::F5);
    builder.plays_ticks(5);
    assert_eq!(builder.phase(), Some(1.0));
    builder.click("Open the script main");
    builder.finds("PUBLISH(\"phase\", 1)");
    assert!(builder.shows("1 of 1"));
    builder.send(Event::Text("pub".into()));
    builder.key(Key::Tab);
    builder.send(Event::Text("(\"phase\", 2".into()));
    assert!(builder.shows("nf.run.publish ("));
    builder.send(Event::Text(")".into()));
    assert_eq!(builder.saves("main.luau"), MAIN.replace(", 1)", ", 2)"));
    builder.click("Step");
    assert_eq!(
        (builder.phase(), builder.editor().live().unwrap().tick.0),
        (Some(2.0), 6)
    );
}

#[test]
fn a_syntax_error_is_shown_at_its_line_before_any_save_and_keeps_the_mod_from_being_played() {
    let mut builder = Builder::in_a_mod(&[("main.luau", MAIN)]);
    builder.click("Open the script main");
    builder.finds("local mod");
    builder.send(Event::Text("local 7".into()));
    builder.waits_until("it is marked", |builder| builder.shows("Line 2: "));
    builder.key(Key::F5);
    assert!(builder.editor().live().is_none());
    assert_eq!(builder.desk.read("den/main.luau"), MAIN);
}

#[test]
fn an_entry_of_the_log_goes_to_the_line_that_failed() {
    let main = MAIN.replace("nf.run.publish(\"phase\", 1)", "require(\"./rats\").feed()");
    let rats = "return { feed = function()\n\terror(\"no cheese\")\nend }\n";
    let mut builder = Builder::in_a_mod(&[("main.luau", &main), ("rats.luau", rats)]);
    builder.key(Key::F5);
    builder.plays_ticks(1);
    assert!(builder.shows("no cheese"));
    builder.key(Key::F5);
    builder.click("the mod `den` was stopped");
    assert!(builder.shows("Line 2: "));
    builder.send(Event::Text(" -- here".into()));
    assert_eq!(
        builder.saves("rats.luau"),
        rats.replace("cheese\")", "cheese\") -- here")
    );
}
