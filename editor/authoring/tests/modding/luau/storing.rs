//! Mods' lasting storage, in runs, saves, replays and proofs.

use playthrough::Save;
use sim::Stores;

use super::*;

/// It counts its runs, and publishes that count from its tenth tick.
const COUNTER: &str = "function mod.tick()
    if nf.run.ticks() == 5 then nf.storage.set('runs', (nf.storage.get('runs') or 0) + 1) end
    if nf.run.ticks() >= 10 then nf.run.publish('runs', nf.storage.get('runs')) end
end";

fn library() -> Library {
    valid(|problems| {
        Some(library_of(
            &[("wisp", "", &[("main.luau", &main_of(COUNTER))])],
            problems,
        ))
    })
}

/// Each value is a number below 24, which CBOR writes as itself.
fn stores(values: &[(&str, &str, u8)]) -> Stores {
    let mut stores = Stores::default();
    for (owner, key, number) in values {
        stores.set(&owner.parse().unwrap(), key, Some(vec![*number].into()));
    }
    stores
}

fn run_with(library: &Library, storage: Stores, ticks: usize) -> Playthrough {
    let mut run =
        Playthrough::begin_stored(&prepare(library, FIRST_ROOM, &[]), 0, 1, Some(storage));
    go_on(&mut run, ticks);
    run
}

#[test]
fn a_mod_reads_only_its_own_values_and_its_changes_are_handed_over_once() {
    let mut storage = stores(&[("wisp", "runs", 3), ("base", "runs", 9)]);
    let mut run = run_with(&library(), storage.clone(), 10);
    assert_eq!(value(&run, "runs"), Some(4.0));
    storage.apply(&run.take_storage_changes());
    assert_eq!(storage, stores(&[("wisp", "runs", 4), ("base", "runs", 9)]));
    assert!(run.take_storage_changes().is_empty());
}

#[test]
fn a_replay_has_what_was_read_and_nothing_else_and_writes_nothing() {
    let library = library();
    let mut run = run_with(
        &library,
        stores(&[("wisp", "runs", 3), ("wisp", "diary", 7)]),
        20,
    );
    let mut again = replayed(&run, &library);
    assert_eq!(again.snapshot().hash(), run.snapshot().hash());
    assert_eq!(
        again.world().mods.storage.values,
        stores(&[("wisp", "runs", 4)])
    );
    assert!(again.take_storage_changes().is_empty());
}

#[test]
fn a_rewind_writes_nothing() {
    let mut run = run_with(&library(), Stores::default(), 2);
    let early = run.snapshot();
    go_on(&mut run, 8);
    run.take_storage_changes();
    run.restore(&early);
    go_on(&mut run, 1);
    assert!(run.take_storage_changes().is_empty());
}

#[test]
fn a_save_goes_on_with_the_storage_of_today_or_with_none_with_its_own() {
    let library = library();
    let mut run = run_with(
        &library,
        stores(&[("wisp", "runs", 3), ("wisp", "diary", 7)]),
        7,
    );
    let save = Save::read(&Save::of(&mut run, FIRST_ROOM.as_ref()).bytes(), "it").unwrap();
    for (storage, runs) in [(Some(stores(&[("wisp", "runs", 20)])), 20), (None, 4)] {
        let mut later = save.resume_stored(run.setup(), storage).0;
        go_on(&mut later, 3);
        assert_eq!(
            later.world().mods.storage.values,
            stores(&[("wisp", "runs", runs)])
        );
        assert_eq!(
            value(&replayed(&later, &library), "runs"),
            Some(runs.into())
        );
    }
}

#[test]
fn an_edit_keeps_what_has_been_stored_and_what_is_still_to_be_written() {
    let mut run = run_with(&library(), stores(&[("wisp", "runs", 3)]), 7);
    run.reload(&scripted(&format!("{COUNTER} -- edited")))
        .unwrap();
    go_on(&mut run, 3);
    assert_eq!(
        (value(&run, "runs"), run.take_storage_changes().len()),
        (Some(4.0), 1)
    );
}

#[test]
fn a_call_that_fails_stores_nothing() {
    let setup = scripted("function mod.tick() nf.storage.set('best', 1) error('no') end");
    let mut run = Playthrough::begin_stored(&setup, 0, 1, Some(Stores::default()));
    go_on(&mut run, 1);
    assert_eq!(
        (
            run.world().mods.faults.len(),
            run.take_storage_changes().len()
        ),
        (1, 0)
    );
}

#[test]
fn a_win_that_needed_an_unlock_is_no_proof() {
    let script =
        main_of("function mod.tick() if nf.storage.get('unlocked') then nf.run.win() end end");
    let room = r#"(format: 1, name: "", mods: { "base": "1" }, objects: [(id: "a", kind: "base:start", at: (0, 0, 0))])"#;
    let files = [("main.luau", &*script), ("rooms/vault.ron", room)];
    let mut library = valid(|problems| Some(library_of(&[("wisp", "", &files)], problems)));
    let setup = prepare(&library, "wisp:vault", &[]);
    let mut run = Playthrough::begin_stored(&setup, 0, 1, Some(stores(&[("wisp", "unlocked", 1)])));
    go_on(&mut run, 5);
    assert_eq!(run.world().outcome, Outcome::Won);
    let manifest = r#"(id: "wisp", name: "", api: "1.1", version: "1.0.0")"#;
    let mut files = ModFiles::of("wisp", [("mod.ron", manifest)].into_iter().chain(files)).unwrap();
    files
        .files
        .insert("proofs/vault.replay".into(), run.journal().bytes().into());
    let package = valid(|problems| library.add(files, problems));
    let proof = playthrough::check_proof(&package, "vault", &library, &SANDBOX);
    assert_eq!(
        proof,
        Err("at the end of its inputs, the run is still playing".into())
    );
}
