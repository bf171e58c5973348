//! A mod that holds the game to what the API's reference says. Each claim runs for some ticks in
//! `rooms/yard.ron`, panics at the first thing that is untrue, and wins when it has seen it all.

mod bodies;
mod lasting;
mod presenting;

use mod_api::events::{self, Clash, Crossing, Meeting};
use mod_api::menus::{self, Item, Menu};
use mod_api::{
    Hit, Mod, Object, Timer, Vec3, goals, hud, messages, objects, plural, random, run, settings,
    space, story, tables, text,
};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
struct Prover {
    kept: Vec<Object>,
    numbers: Vec<f32>,
    timer: Timer,
    beat: Timer,
    route: space::Route,
}

mod_api::export_mod!(Prover);

struct Yard {
    player: Object,
    near: Object,
    far: Object,
    plate: Object,
}

impl Mod for Prover {
    fn start(&mut self) {
        let names = ["near", "far", "plate"].map(|name| objects::named(name).unwrap());
        self.kept = [objects::players()[0]].into_iter().chain(names).collect();
    }

    fn alter(&mut self, hit: &Hit) -> Option<f32> {
        assert!(hit.target.is_alive());
        match hit.cause.as_str() {
            "feather" if hit.damage == 1e9 => None,
            "hammer" => Some(hit.damage * 2.0),
            _ => Some(hit.damage),
        }
    }

    fn tick(&mut self) {
        let [player, near, far, plate] = self.kept[..4].try_into().unwrap();
        let (yard, tick) = (
            Yard {
                player,
                near,
                far,
                plate,
            },
            run::ticks(),
        );
        let is_proved = run::outcome() != run::Standing::Playing
            || match settings::text("claim").as_str() {
                "reading" => reading(yard),
                "making" => self.making(yard, tick),
                "fighting" => fighting(yard, tick),
                "defending" => defending(yard, tick),
                "choosing" => choosing(yard, tick),
                "tables" => wares(),
                "shooting" => shooting(yard, tick),
                "walls" => self.walls(yard, tick),
                "triggers" => triggers(yard, tick),
                "input" => self.input(yard),
                "goals" => goals(yard),
                "time" => self.time(tick),
                "story" => telling(yard, tick),
                "land" => land(tick),
                "messages" => messages(tick),
                "texts" => texts(),
                "spawning" => bodies::spawning(yard, tick),
                "casting" => bodies::casting(yard),
                "pushing" => bodies::pushing(yard, tick),
                "sheltering" => bodies::sheltering(yard, tick),
                "viewing" => presenting::viewing(yard, tick),
                "showing" => presenting::showing(yard),
                "weather" => presenting::weather(),
                "dressing" => presenting::dressing(yard, tick),
                "storing" => lasting::storing(tick),
                "travelling" => lasting::travelling(yard, tick),
                "losing" => return run::lose(),
                other => panic!("there is no claim `{other}`"),
            };
        if is_proved {
            run::win();
        }
    }
}

fn health(of: Object) -> f32 {
    of.vitals().health.now
}

fn reading(
    Yard {
        player,
        near,
        far,
        plate,
    }: Yard,
) -> bool {
    assert_eq!(
        (run::room_name().as_str(), run::owns_players()),
        ("Yard", false)
    );
    assert!(run::has_mod("base") && !run::has_mod("serpent"));
    assert_eq!(
        (run::published("base:score"), run::published("none")),
        (Some(0.0), None)
    );
    assert_eq!(
        (settings::number("depth"), settings::flag("loud")),
        (2.5, true)
    );
    assert_eq!(
        (objects::tagged("straw"), objects::of_kind("dummy")),
        (vec![near, far], vec![near, far])
    );
    assert_eq!(
        (objects::of_kind("base:knight"), objects::named("nobody")),
        (vec![player], None)
    );
    assert_eq!(objects::near(Vec3::ZERO, 2.0), [near, player]);
    assert_eq!(objects::tagged_near("straw", Vec3::ZERO, 9.9), [near]);
    assert_eq!(
        (near.position(), near.yaw(), near.distance_to(player)),
        (Vec3::X * 2.0, 90.0, 2.0)
    );
    assert_eq!(
        (near.kind(), near.team(), plate.team()),
        (Some("prover:dummy".into()), Some("straw".into()), None)
    );
    assert_eq!(
        objects::numbers(&[far, near, plate], "health"),
        [Some(10.0), Some(4.0), None]
    );
    assert_eq!(
        (
            near.number("angry"),
            near.text("motto"),
            near.text("health")
        ),
        (Some(1.0), Some("stand".into()), None)
    );
    assert!(
        near.has_tag("straw")
            && !player.has_tag("straw")
            && player.is_player()
            && !plate.is_alive()
    );
    true
}

fn fighting(
    Yard {
        player, near, far, ..
    }: Yard,
    tick: u64,
) -> bool {
    let landed: Vec<_> = events::hits()
        .into_iter()
        .map(|hit| (hit.attacker, hit.cause, hit.damage))
        .collect();
    match tick {
        1 => {
            assert!(near.can_perform("jab"));
            near.perform("jab");
            far.strike(player, f32::MAX, "feather", None);
            (0..100).for_each(|_| mod_api::hud::toast("more than can be read"));
            far.strike(player, 10.0, "hammer", None);
        }
        2 => {
            assert_eq!(
                (near.doing(), near.vitals().effort.now),
                (Some("jab".into()), 6.0)
            );
            assert_eq!(
                (landed, health(player)),
                (vec![(far, "hammer".into(), 20.0)], 80.0)
            );
        }
        // Halfway through a move of six ticks.
        4 => assert_eq!(
            (landed, health(player)),
            (vec![(near, "jab".into(), 7.0)], 73.0)
        ),
        10 => {
            assert!(near.doing().is_none() && !near.can_perform("jab"));
            player.heal(5.0);
            far.heal(5.0);
            near.add_effort(-50.0);
            near.drain(9.0, Some(player));
            // The dead stay until they have been told of, and are struck no more.
            near.remove();
            far.strike(near, 1.0, "late", None);
            far.drain(10.0, None);
        }
        11 => {
            assert_eq!((health(player), near.vitals().effort.now), (78.0, 0.0));
            let deaths: Vec<_> = events::deaths()
                .iter()
                .map(|d| (d.object, d.killer))
                .collect();
            assert_eq!(deaths, [(near, Some(player)), (far, None)]);
            assert_eq!(near.position(), Vec3::X * 2.0);
            far.revive();
        }
        12 => assert_eq!(
            (events::removed(), near.exists(), health(far)),
            (vec![near], false, 10.0)
        ),
        _ => assert_eq!(landed, []),
    }
    tick == 12
}

fn defending(
    Yard {
        player, near, far, ..
    }: Yard,
    tick: u64,
) -> bool {
    match tick {
        1 => {
            near.face(0.0);
            near.set_target(Some(player));
            near.set_guard(true);
            player.strike(far, 8.0, "torch", Some("fire"));
        }
        2 => assert_eq!(
            (
                health(far),
                events::hits()[0].damage_type.as_deref(),
                near.target(),
                far.target()
            ),
            (4.0, Some("fire"), Some(player), None)
        ),
        20 => {
            assert_eq!(near.yaw(), 90.0);
            player.perform("attack");
        }
        _ => {}
    }
    events::clashes()
        == [Clash {
            attacker: player,
            defender: near,
            how: Meeting::Blocked,
        }]
        && health(near) == 4.0
}

fn choosing(Yard { player, .. }: Yard, tick: u64) -> bool {
    if tick == 1 {
        let items = vec![
            Item {
                enabled: false,
                ..Item::new("barred", "Barred")
            },
            Item::new("bread", "Bread"),
            Item::new("salt", "Salt"),
        ];
        menus::show(
            player,
            &Menu {
                closable: false,
                ..Menu::new("stall", "The stall", items)
            }
            .suggesting("salt"),
        );
    }
    let chosen = menus::chosen(player);
    assert_eq!(
        (menus::is_open(player), player.position()),
        (tick > 1 && chosen.is_none(), Vec3::ZERO)
    );
    chosen
        .inspect(|menus::Choice { menu, item }| {
            mod_api::hud::toast(&format!("{item} from the {menu}"))
        })
        .is_some()
}

fn texts() -> bool {
    let bells = |count: usize| plural!("$count bell", "$count bells", count);
    let both = text!("$one and $other, for $5", one = bells(1), other = bells(2));
    hud::toast(&both.to_uppercase());
    true
}

fn wares() -> bool {
    let [straw, air] = tables::rows("wares").try_into().unwrap();
    assert_eq!(
        (straw.id.as_str(), straw.number("price"), straw.flag("rare")),
        ("straw", 2.5, true)
    );
    assert_eq!(
        (straw.text("kind"), straw.amounts("adds")),
        ("prover:dummy".into(), vec![("health".into(), 3.0)])
    );
    assert_eq!(
        (air.number("price"), air.text("kind"), air.amounts("adds")),
        (0.0, String::new(), vec![])
    );
    tables::row("prover:wares", "straw").flag("rare")
}

fn shooting(
    Yard {
        player, near, far, ..
    }: Yard,
    tick: u64,
) -> bool {
    let darts = objects::of_kind("dart");
    match tick {
        1 => {
            // 1.5 m a tick: at a wall 0.2 m thick, through a friend, into the ground, and at the sky.
            far.launch("dart", Vec3::new(0.0, 1.0, -9.0), Vec3::Z * 7.0);
            far.launch("dart", Vec3::new(5.0, 1.0, 0.0), Vec3::NEG_X);
            far.launch("dart", Vec3::new(9.0, 1.0, 9.0), Vec3::NEG_Y);
            far.launch("dart", Vec3::new(9.0, 1.0, 9.0), Vec3::Y);
        }
        2 => assert_eq!((events::spawned().len(), darts.len()), (4, 3)),
        30 => assert_eq!((darts.len(), health(player), health(near)), (1, 95.0, 4.0)),
        31 => assert_eq!(darts, []),
        _ => {}
    }
    assert!(
        events::hits()
            .iter()
            .all(|hit| hit.cause == "prover:dart" && hit.attacker == far)
    );
    tick == 31
}

fn triggers(Yard { near, plate, .. }: Yard, tick: u64) -> bool {
    let crossed = vec![Crossing {
        trigger: plate,
        body: near,
    }];
    let (entered, left) = match tick {
        2 | 5 => (crossed, vec![]),
        3 | 6 => (vec![], crossed),
        _ => (vec![], vec![]),
    };
    assert_eq!(plate.occupants().len(), entered.len());
    assert_eq!((events::entered(), events::left()), (entered, left));
    match tick {
        // It is turned by 45 degrees, so its corners point along the axes.
        1 | 4 => near.place(Vec3::new(-2.7, 0.0, 0.0), 0.0),
        2 => near.place(Vec3::new(-3.1, 0.0, 0.9), 0.0),
        3 => near.place(Vec3::new(-4.0, 1.1, 0.0), 0.0),
        5 => near.remove(),
        _ => {}
    }
    tick == 7
}

fn goals(Yard { player, .. }: Yard) -> bool {
    let behind_the_screen = Vec3::new(1.0, 0.0, -7.0);
    goals::go_to("inside the wall", Vec3::new(0.0, 0.0, -5.0), 0.1);
    goals::press_at("greet", "wave", behind_the_screen, 0.5);
    assert!(!player.pressed("wave") || player.position().distance(behind_the_screen) <= 0.55);
    player.pressed("wave")
}

fn messages(tick: u64) -> bool {
    let heard = messages::received::<(u8, String)>("prover:news");
    let heard: Vec<_> = heard
        .into_iter()
        .map(|message| (message.sender, message.body))
        .collect();
    assert_eq!(
        heard,
        Vec::from_iter((tick == 2).then(|| ("prover".into(), (7, "hail".into()))))
    );
    if tick == 1 {
        messages::send("prover:news", &"not a pair");
        messages::send("prover:news", &(7, "hail"));
        messages::send("prover:other", &(8, "no"));
    }
    tick == 3
}

impl Prover {
    fn making(
        &mut self,
        Yard {
            player, near, far, ..
        }: Yard,
        tick: u64,
    ) -> bool {
        match tick {
            1 => {
                let made = objects::spawn("dummy", Vec3::new(5.0, -3.0, 5.0), 450.0);
                assert!(!made.exists());
                made.drain(5.0, None);
                made.set_number("health", 20.0);
                made.set_number("angry", 1.0);
                made.set_text("motto", "rise");
                self.kept.push(made);
                near.remove();
                player.remove();
                far.place(Vec3::X * 1e30, 0.0);
                far.face(-30.0);
            }
            2 => {
                let made = self.kept[4];
                assert_eq!(
                    (events::spawned(), events::removed()),
                    (vec![made], vec![near])
                );
                assert_eq!(
                    (made.position(), made.yaw(), far.yaw()),
                    (Vec3::new(5.0, 0.0, 5.0), 90.0, -30.0)
                );
                assert_eq!((health(made), made.vitals().health.most), (10.0, 20.0));
                assert_eq!(
                    (made.number("angry"), made.text("motto")),
                    (Some(1.0), Some("rise".into()))
                );
                assert!(player.exists() && near.position().is_nan() && near.kind().is_none());
                // All that is worked out from an object that is gone is NaN, and harmless.
                near.steer(near.position());
                assert_eq!(far.position(), Vec3::X * 10_000.0);
                near.place(near.position(), near.yaw());
                near.perform("anything");
                near.set_number("anything", 1.0);
                far.strike(near, f32::NAN, "", None);
                assert_eq!(space::path(near, near.position()), []);
                player.steer(Vec3::X);
            }
            _ => assert_eq!((player.position(), events::hits()), (Vec3::ZERO, vec![])),
        }
        tick == 4
    }

    fn walls(&mut self, Yard { player, far, .. }: Yard, tick: u64) -> bool {
        if tick == 1 {
            assert!((space::sweep(Vec3::Y, Vec3::new(0.0, 1.0, -10.0), 0.5) - 4.4).abs() < 0.01);
            assert!(
                !space::in_sight(player.position(), far.position())
                    && space::in_sight(Vec3::ZERO, Vec3::X)
            );
            assert!(
                !space::has_room("dummy", Vec3::new(0.0, 0.0, -4.6))
                    && space::has_room("dummy", Vec3::new(0.0, 0.0, -4.4))
            );
            let spot = space::open_spot("dummy", Vec3::ZERO, Vec3::NEG_Z * 8.0).unwrap();
            assert!((spot.length() - 8.0).abs() < 0.01 && spot.x.abs() > 3.0);
            assert_eq!(
                space::path(far, Vec3::new(3.0, 0.0, -20.0)),
                [Vec3::new(3.0, 0.0, -20.0)]
            );
            assert!((2..=4).contains(&space::path(far, Vec3::ZERO).len()));
            objects::spawn("base:wall", Vec3::new(20.0, 0.0, 0.0), 0.0);
        }
        assert_eq!(
            space::has_room("dummy", Vec3::new(20.0, 0.0, 0.0)),
            tick == 1
        );
        far.steer(self.route.towards(far, player.position()) * 4.0);
        // Round the wall's end is 12.1 m, so the last metre begins after about 2.8 s.
        let has_come = far.distance_to(player) < 1.0;
        assert!(
            if has_come { tick > 160 } else { tick < 190 },
            "at tick {tick}"
        );
        has_come
    }

    fn input(&mut self, Yard { player, near, .. }: Yard) -> bool {
        assert!(!near.held("wave") && near.gaze().is_nan());
        if player.held("wave") {
            assert_eq!(
                (player.pressed("wave"), player.gaze()),
                (self.numbers.is_empty(), 40.0)
            );
            self.numbers.push(0.0);
        }
        self.numbers.len() == 30 && !player.held("wave")
    }

    fn time(&mut self, tick: u64) -> bool {
        if tick == 1 {
            self.timer = Timer::after(0.5);
        }
        assert_eq!(self.timer.rings(), tick == 31);
        assert_eq!(self.beat.rings_every(0.25), tick > 1 && tick % 15 == 1);
        self.numbers
            .extend([random::number(2.0..3.0), random::number(2.0..3.0)]);
        run::publish("roll", self.numbers[0]);
        let (last, earlier) = self.numbers.split_last().unwrap();
        assert!((2.0..3.0).contains(last) && !earlier.contains(last));
        assert!(random::chance(1.0) && !random::chance(0.0) && random::pick(&[4]) == Some(&4));
        tick == 50
    }
}

fn telling(Yard { player, near, .. }: Yard, tick: u64) -> bool {
    let only = |kind| objects::of_kind(kind)[0];
    match tick {
        1 => {
            assert!(story::holds("") && story::holds("!oiled") && !story::holds("oiled"));
            story::set_flags("oiled rusty");
            story::set_flags("!rusty");
            story::set_objective("Mind the lever", Some(Vec3::X));
            objects::spawn("base:lever", Vec3::X * 30.0, 0.0).set_text("when", "oiled");
            objects::spawn("base:camera", Vec3::Y, 0.0).set_number("lasts", 0.1);
        }
        2 => {
            assert!(story::holds("oiled !rusty") && events::switched().is_empty());
            near.work(only("base:lever"));
        }
        3 => {
            let (object, user) = (only("base:lever"), Some(near));
            assert_eq!(
                events::switched(),
                [events::Switching {
                    object,
                    user,
                    on: true
                }]
            );
            assert!(!story::is_watching(player));
            only("base:camera").set_number("on", 1.0);
        }
        5 => assert!(story::is_watching(player) && !story::is_watching(near)),
        20 => story::talk(player, "riddle"),
        _ => {}
    }
    menus::chosen(player).is_some_and(|choice| choice.menu == "riddle" && choice.item == "night")
}

fn land(tick: u64) -> bool {
    let at = Vec3::X * 50.0;
    if tick == 1 {
        assert_eq!((space::floor(at), space::depth(at)), (0.0, 0.0));
        objects::spawn("base:terrain", at, 0.0).set_text("heights", "0 1; 0 1");
        objects::spawn("base:water", at + Vec3::Y, 0.0);
        return false;
    }
    assert_eq!(
        (space::floor(at), space::depth(at + Vec3::Y * 0.5)),
        (0.5, 1.5)
    );
    assert_eq!(space::floor(Vec3::new(0.0, 4.0, -5.0)), 3.0);
    assert!((space::sweep(at + Vec3::Y * 3.0, at, 0.5) - 2.0).abs() < 0.01);
    true
}
