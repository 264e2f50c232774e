//! Times the Rust API: `rust single|batch|search PACK ENGINE THREADS INPUTS` prints microseconds an input.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use alamat::{Engine, Options, Pack, Parser};

const PASSES: usize = 7;
/// Slow work gets fewer passes.
const PATIENCE: Duration = Duration::from_secs(2);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [mode, pack, engine, threads, inputs] = &arguments[..] else {
        println!("`make bench` runs this benchmark");
        return Ok(());
    };
    let mut options = Options::default();
    options.engine = if engine == "builtin" { Engine::Builtin } else { Engine::OnnxRuntime };
    options.threads = threads.parse()?;
    let parser = Parser::new(&Pack::open(pack)?, &options)?;
    let texts: Vec<_> =
        std::fs::read_to_string(inputs)?.lines().map(|line| line.replace(r"\n", "\n")).collect();

    let pass = || {
        let start = Instant::now();
        match mode.as_str() {
            "batch" => parser.parse_batch(&texts).into_iter().try_for_each(consume),
            "search" => texts.iter().try_for_each(|query| consume(parser.search_regions(query, None, 10))),
            _ => texts.iter().try_for_each(|text| consume(parser.parse(text))),
        }
        .map(|()| start.elapsed())
    };
    let (mut best, start) = (pass()?, Instant::now());
    for _ in (0..PASSES).take_while(|_| start.elapsed() < PATIENCE) {
        best = best.min(pass()?);
    }
    println!("{:.2}", best.as_secs_f64() * 1e6 / texts.len() as f64);
    Ok(())
}

fn consume<T>(result: alamat::Result<T>) -> alamat::Result<()> {
    black_box(result).map(drop)
}
