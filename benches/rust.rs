//! Times the Rust API: `rust FEATURE PACK ENGINE THREADS INPUTS` prints microseconds an input.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use alamat::{Engine, Fields, Options, Pack, Parser};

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
    let texts: Vec<_> = std::fs::read_to_string(inputs)?.split_terminator('\0').map(str::to_owned).collect();
    let mut forms = vec![Fields::default(); texts.len()];
    for (form, text) in forms.iter_mut().zip(&texts) {
        (form.recipient, form.address) = (Some("Dewi".into()), Some(text.clone()));
    }
    let addresses: Vec<_> = parser.parse_batch(&texts).into_iter().collect::<Result<_, _>>()?;

    let pass = || {
        let start = Instant::now();
        match mode.as_str() {
            "batch" => parser.parse_batch(&texts).into_iter().try_for_each(consume),
            "orders" => texts.iter().try_for_each(|text| consume(parser.parse_all(text))),
            "fields" => forms.iter().try_for_each(|form| consume(parser.parse_fields(form))),
            "label" => addresses.iter().try_for_each(|address| consume(parser.label(address, 32))),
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
