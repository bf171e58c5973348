//! Whatever is done to a room, however it was written. The cases are seeded.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::*;

/// One room, as its tokens. `~` marks a comma that may be left out.
const TOKENS: &str = r##"( format : 1 , name : "Any" , mods : { "base" : "1" , "gone" : "3" ~ } , fog : ( end : 40. ~ ) ,
    prefabs : { "pair" : [ ( id : "a" , kind : "base:rock" , at : ( 1 , 0 , 0 ) ~ ) , ( id : "b" , kind : "works:lever" , at : ( -1 , 0 , 0 ) , props : { "opens" : "a" ~ } ~ ) ~ ] ~ } ,
    objects : [
        ( id : "start" , kind : "base:start" , at : ( 0 , 0 , 3.50 ) ~ ) ,
        Object ( kind : "base:wall" , id : "w,]//" , size : Some ( [ 16 , 4 , 1 ~ ] ) , at : ( .5 , 0 , -8 ~ ) ~ ) ,
        ( id : "foe" , kind : "base:corruption" , at : ( -3.6 , 0 , -1.5 ) , yaw : 370 , props : { "health" : 5 , "odd" : true ~ } ~ ) ,
        ( id : "lost" , kind : "gone:thing" , at : ( 1e0 , 0 , 0 ) , size : None , props : { } ~ ) ,
        ( id : "broken" , at : ( 1 , 2 ) ~ ) ,
        ( id : "pair" , prefab : "pair" , at : ( 5 , 0 , 5 ) , yaw : 30 ~ ) ,
        ( id : "pair-2" , prefab : "pair" , at : ( -5 , 0 , 5 ) ~ ) ~
    ] ~ )"##;

const GAPS: [&str; 13] = [
    "\u{200e}",
    "",
    "",
    "",
    " ",
    " ",
    " ",
    "\n",
    "\n\t",
    "\r\n  ",
    " // a, ) é\n",
    "/* , /* ] */ */",
    "\n\n// \"x\r\n",
];

/// The room with any space and comments between its tokens, in any encoding.
fn any_room() -> impl Strategy<Value = Vec<u8>> {
    let tokens: Vec<_> = TOKENS.split_whitespace().collect();
    let gaps = prop::collection::vec((0..GAPS.len(), any::<bool>()), tokens.len());
    (gaps, 0..6).prop_map(move |(gaps, encoding)| {
        let mut text = String::new();
        for (token, (gap, has_comma)) in tokens.iter().zip(gaps) {
            text += if *token != "~" {
                token
            } else if has_comma {
                ","
            } else {
                ""
            };
            text += GAPS[gap];
        }
        match encoding {
            0 => format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect(),
            1 => format!("\u{feff}{text}").into_bytes(),
            _ => text.into_bytes(),
        }
    })
}

#[derive(Clone, Debug)]
struct Act {
    what: u8,
    /// Which objects, as bits.
    which: u32,
    by: [f32; 3],
    word: String,
}

fn any_acts() -> impl Strategy<Value = Vec<Act>> {
    let numbers = prop::array::uniform3(-9.0f32..9.0);
    let act = (
        0..21u8,
        any::<u32>(),
        numbers,
        "[ab/\"\\\\'é\n\u{200b}-]{0,3}",
    );
    prop::collection::vec(
        act.prop_map(|(what, which, by, word)| Act {
            what,
            which,
            by,
            word,
        }),
        1..14,
    )
}

/// Some acts are refused, as a rename to a taken id is.
fn perform(
    bench: &mut Workbench,
    Act {
        what,
        which,
        by,
        word,
    }: &Act,
) {
    let document = bench.document();
    let all: Vec<Target> = document
        .keys()
        .flat_map(|key| document.parts(key).chain([key.into()]))
        .collect();
    let picked = all
        .iter()
        .enumerate()
        .filter(|(place, _)| (which & which.rotate_left(11)) >> (place % 32) & 1 == 1);
    let some: Vec<_> = picked.map(|(_, target)| *target).collect();
    let (by, one) = (
        Vec3::from(*by),
        all.get(*which as usize % all.len().max(1)).copied(),
    );
    let Some(one) = one else { return };
    match what {
        0 => return bench.undo(),
        1 => return bench.redo(),
        _ => {}
    }
    _ = bench.edit("Act", |draft| match what {
        2 => draft.transform(&some, Transform::Move(by)),
        3 => draft.transform(&some, Transform::Turn(by, by.x * 20.0)),
        4 => draft.transform(&some, Transform::Scale(by, by.x.abs() / 4.0)),
        5 => draft.transform(&[one], Transform::Pull(Vec3::NEG_X, by.x)),
        6 => draft
            .place(&sketch(
                if by.x > 0.0 {
                    "base:light"
                } else {
                    "works:lever"
                },
                by,
            ))
            .map(drop),
        7 => draft.delete(&some),
        8 => draft.duplicate(&some, by).map(drop),
        9 => draft.paste(&draft.copy(&some)?).map(drop),
        10 => draft.rename(one, word),
        11 => draft.set_prop(one, "note", Some(&Value::Text(word.clone()))),
        12 => draft.set_prop(one, word, Some(&Value::Number(by.y))),
        13 => ["health", "odd", "opens", "note"]
            .iter()
            .skip(word.len())
            .try_for_each(|name| draft.set_prop(one, name, None)),
        14 => draft.set_size(one, None),
        15 => draft.make_prefab(&some, word).map(drop),
        16 => draft.unlink(&some).map(drop),
        17 => draft.set_setting(&["moon", "yaw"], Some(&Value::Number(by.x))),
        18 => draft.set_setting(&["fog", "end"], None),
        19 => draft.add_to_prefab(one.key, &some),
        _ => draft.delete_prefab("pair"),
    });
    bench.commit();
}

/// All that the editor knows and shows of a room.
fn described(bench: &Workbench) -> String {
    let document = bench.document();
    let objects = document.keys().map(|key| {
        let things = bench.scene().things_of(key.into());
        let things: Vec<_> = things
            .map(|t| (t.at, t.yaw, t.size, t.placement.as_ref().map(|p| &p.props)))
            .collect();
        (
            document.name(key.into()),
            document.entry(key.into()),
            things,
        )
    });
    let room = document.room();
    let mods: BTreeMap<_, _> = room
        .mods
        .iter()
        .map(|(id, range)| (id, range.0.to_string()))
        .collect();
    format!(
        "{:#?}",
        (
            objects.collect::<Vec<_>>(),
            bench.scene().things().count(),
            room.atmosphere,
            &room.prefabs,
            mods
        )
    )
}

proptest! {
    #![proptest_config(Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn undoing_everything_gives_the_original_bytes_and_redoing_gives_the_last(room in any_room(), acts in any_acts()) {
        let mut bench = open(&room);
        let opened = described(&bench);
        acts.iter().for_each(|act| perform(&mut bench, act));
        let (done, edited) = (bench.document().history().done(), bench.document().contents().bytes());
        (0..done).for_each(|_| bench.undo());
        prop_assert_eq!(bench.document().contents().bytes(), room);
        prop_assert_eq!(described(&bench), opened);
        (0..done).for_each(|_| bench.redo());
        prop_assert_eq!(bench.document().contents().bytes(), edited);
    }

    #[test]
    fn saving_and_opening_gives_the_same_room(room in any_room(), acts in any_acts()) {
        let mut bench = open(&room);
        for act in &acts {
            perform(&mut bench, act);
            let saved = bench.document().contents().bytes();
            let read = Document::read("room.ron", &saved);
            prop_assert!(read.is_ok(), "{}\n{}", read.err().unwrap().first(), bench.text());
            let reopened = open(&saved);
            prop_assert_eq!(described(&reopened), described(&bench), "{}", bench.text());
            prop_assert_eq!(reopened.document().contents().bytes(), saved);
        }
    }

    #[test]
    fn every_field_can_be_set_and_reset_however_it_is_written(room in any_room()) {
        let mut bench = open(&room);
        for name in ["start", "w,]//", "foe", "lost", "pair/a", "pair-2/b"] {
            let it = bench.find(name);
            bench.step(|draft| {
                draft.set_at(it, vec3(7.0, 8.0, 9.0))?;
                draft.set_yaw(it, 12.0)?;
                draft.set_size(it, Some(Vec3::splat(2.0)))?;
                draft.set_prop(it, "new", Some(&Value::Flag(true)))
            });
            let entry = bench.document().entry(it).unwrap().clone();
            prop_assert_eq!((entry.at.0, entry.yaw.0, entry.size.unwrap().0), (vec3(7.0, 8.0, 9.0), 12.0, Vec3::splat(2.0)));
            prop_assert!(entry.props.contains_key("new"));
            bench.step(|draft| {
                draft.set_size(it, None)?;
                entry.props.keys().try_for_each(|name| draft.set_prop(it, name, None))
            });
            let entry = bench.document().entry(it).unwrap();
            prop_assert_eq!((entry.size, entry.props.len()), (None, 0));
        }
    }

    #[test]
    fn a_drag_is_one_step_that_redo_brings_back_whole(acts in any_acts(), path in prop::collection::vec(-20..20i8, 1..12), afresh: bool) {
        let mut bench = open(DUEL);
        acts.iter().for_each(|act| perform(&mut bench, act));
        let rock = bench.step(|draft| draft.place(&sketch("base:rock", Vec3::ZERO)));
        let (before, steps) = (bench.text(), bench.document().history().done());
        for x in path.iter().copied().chain([25]).map(f32::from) {
            match afresh {
                true => bench.redo_as("Move", |draft| draft.transform(&[rock], Transform::Move(Vec3::X * x))),
                false => bench.edit("Move", |draft| draft.set_at(rock, Vec3::X * x)),
            }.unwrap();
        }
        bench.commit();
        let after = bench.text();
        prop_assert_eq!(bench.document().history().done(), steps + 1);
        bench.undo();
        prop_assert_eq!(bench.text(), before);

        // Neither a drag that is cancelled nor one that comes back costs the redo.
        bench.redo_as("Move", |draft| draft.transform(&[rock], Transform::Move(Vec3::Z))).unwrap();
        bench.cancel();
        for by in [Vec3::Z, Vec3::ZERO] {
            bench.redo_as("Move", |draft| draft.transform(&[rock], Transform::Move(by))).unwrap();
        }
        bench.commit();
        bench.redo();
        prop_assert_eq!(bench.text(), after);
        prop_assert_eq!(bench.document().pose(rock).unwrap().0, Vec3::X * 25.0);
    }
}
