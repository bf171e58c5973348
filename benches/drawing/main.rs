//! How drawing grows with a crowd. These are counts, so they need no graphics card.

#[path = "../common/mod.rs"]
mod common;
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
    Ok(())
}
