//! How drawing grows with a crowd, in counts; and with a graphics card, each game's frame times.

#[path = "../common/mod.rs"]
mod common;
mod games;
mod horde;

fn main() -> Result<(), content::Problem> {
    let count = |enemies| {
        let (catalogue, frame) = horde::of(enemies)?;
        view::draw_stats(catalogue, frame)
            .inspect(|draw_stats| println!("{enemies} enemies: {draw_stats:?}"))
    };
    let (few, many) = (count(100)?, count(10_000)?);
    let ratio = many.draw_calls as f64 / few.draw_calls as f64;
    common::verdict("draw calls, 10,000 / 100", ratio, 1.0);
    if view::stage::Graphics::find()?.in_software {
        println!("frame times are unmeasured: there is no graphics card");
        return Ok(());
    }
    common::GAMES.into_iter().try_for_each(games::time)
}
