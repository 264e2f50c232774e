//! The stages, put together.

use std::{path::Path, sync::Arc};

use crate::{
    Address, CodeSystem, Error, Fields, Hints, Info, Options, Pack, Provider, Region, Result,
    assembly::{Assembly, Pending},
    confidence::Evidence,
    engine,
    fields::Form,
    orders::{Order, is_signal},
    pack::{ClassKind, Manifest},
    region::{Regions, Scanned},
    tagger::{Tagger, Tagging, delexicalize::Delexicalizer},
    text::Words,
};

/// The most bytes of one text. A longer one is refused at once.
pub const MAX_TEXT_BYTES: usize = 256 * 1024;

/// The fewest texts that are worth starting a thread for.
const THREAD_TEXTS: usize = 32;

/// Parses addresses with one pack. It is immutable: open one, and share it between threads.
pub struct Parser {
    info: Info,
    tagger: Tagger,
    delexicalizer: Option<Delexicalizer>,
    assembly: Assembly,
    regions: Option<Arc<Regions>>,
}

impl Parser {
    /// Opens a pack file with the default options.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(&Pack::open(path)?, &Options::default())
    }

    /// Loads a pack's model on the engine and provider that the options ask for.
    pub fn new(pack: &Pack, options: &Options) -> Result<Self> {
        let runtime = engine::load(pack, options)?;
        let manifest = &pack.manifest;
        let info = Info {
            pack: manifest.name.clone(),
            description: manifest.description.clone(),
            pack_bytes: pack.bytes,
            architecture: manifest.architecture.to_string(),
            labels: manifest.element_labels(),
            engine: runtime.engine,
            engine_version: runtime.version,
            provider: runtime.provider,
            reason: runtime.reason,
            threads: match options.threads {
                0 => std::thread::available_parallelism().map_or(1, usize::from),
                threads => threads,
            },
        };
        let regions = Regions::open(pack)?.map(Arc::new);
        let mut tagger = Tagger::open(pack, runtime.model)?;
        // The draft has no graph for accelerators.
        if runtime.provider == Provider::Cpu {
            tagger = tagger.with_draft(pack, options)?;
        }
        Ok(Self {
            info,
            tagger,
            delexicalizer: Delexicalizer::open(pack)?,
            assembly: Assembly::open(pack, regions.clone())?,
            regions,
        })
    }

    /// The pack, and the engine and provider that really run.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// Parses one address, or a message that holds one.
    pub fn parse(&self, text: &str) -> Result<Address> {
        self.parse_with(text, &Hints::default())
    }

    /// Parses one text with what the caller knows about it.
    pub fn parse_with(&self, text: &str, hints: &Hints) -> Result<Address> {
        Ok(self.first(text, hints)?.0)
    }

    /// Parses one text, and tells what its confidence rests on, for training to calibrate it.
    #[doc(hidden)]
    pub fn parse_with_evidence(&self, text: &str) -> Result<(Address, Evidence)> {
        self.first(text, &Hints::default())
    }

    fn first(&self, text: &str, hints: &Hints) -> Result<(Address, Evidence)> {
        let class = self.hinted_class(hints)?;
        let texts = [self.scan(text)?];
        let mut taggings = self.tag(&[&texts[0]], class, hints)?;
        let mut first = [self.assembly.start_first(&texts[0], &mut taggings[0])];
        self.assembly.complete_firsts(&mut first, &texts, hints);
        let [Pending { address, evidence, .. }] = first;
        Ok((address, evidence))
    }

    /// Parses a text that may hold several orders, and gives one result for each: none if it has no address.
    /// A result's `text` is its order's stretch of the input, and its offsets count from there.
    pub fn parse_all(&self, text: &str) -> Result<Vec<Address>> {
        self.parse_all_with(text, &Hints::default())
    }

    /// Parses a text's orders with what the caller knows about them.
    pub fn parse_all_with(&self, text: &str, hints: &Hints) -> Result<Vec<Address>> {
        let addresses = self.orders(text, hints)?;
        if addresses.len() < 2 || self.assembly.shipping.world.is_none() || hints.country.is_some() {
            return Ok(addresses);
        }
        // The network guesses one country for a text, so each address is read again on its own.
        let again: Result<Vec<_>> = addresses.iter().map(|one| self.orders(&one.text, hints)).collect();
        let kept = again?.into_iter().zip(addresses);
        Ok(kept.flat_map(|(again, first)| if again.is_empty() { vec![first] } else { again }).collect())
    }

    fn orders(&self, text: &str, hints: &Hints) -> Result<Vec<Address>> {
        let class = self.hinted_class(hints)?;
        let words = self.scan(text)?;
        Ok(self.assembly.all(&words, self.tag(&[&words], class, hints)?.remove(0), hints))
    }

    /// Parses an address that is already split over a form's fields.
    /// The result's `text` has the fields that are filled in, a line each.
    pub fn parse_fields(&self, fields: &Fields) -> Result<Address> {
        self.parse_fields_with(fields, &Hints::default())
    }

    /// Parses a form's fields with what the caller knows about them.
    pub fn parse_fields_with(&self, fields: &Fields, hints: &Hints) -> Result<Address> {
        let form = Form::new(fields);
        let (words, place) = (self.scan(&form.text)?, self.scan(form.place())?);
        let mut tagging = self.tag(&[&place], self.hinted_class(hints)?, hints)?.remove(0);
        form.label_words(&words, &self.assembly.manifest, self.regions.as_deref(), &mut tagging);
        let mut spans = std::mem::take(&mut tagging.spans);
        spans.retain(|span| !is_signal(&self.assembly.manifest.labels[span.label]));
        let mut order = [self.assembly.start(
            &words,
            &tagging,
            Order { words: 0..words.len(), spans, ..Order::default() },
        )];
        self.assembly.read(&mut order);
        form.settle_elements(&self.assembly.manifest, &mut order[0].address);
        // The tagger has seen only some of the words.
        order[0].outside = &[];
        self.assembly.finish(&mut order, hints);
        let [Pending { mut address, .. }] = order;
        form.name_fields(&mut address);
        Ok(address)
    }

    /// The lines to print on a parcel, each at most `width` characters wide. The least width is 16.
    pub fn label(&self, address: &Address, width: usize) -> Result<Vec<String>> {
        self.assembly.shipping.label(address, width)
    }

    /// Parses many texts, on as many threads as the options allow. Each gets its own result, in order.
    pub fn parse_batch(&self, texts: &[impl AsRef<str> + Sync]) -> Vec<Result<Address>> {
        self.parse_batch_with(texts, &Hints::default())
    }

    /// Parses many texts with the same hints.
    pub fn parse_batch_with(&self, texts: &[impl AsRef<str> + Sync], hints: &Hints) -> Vec<Result<Address>> {
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        let parse = |share: &[&str]| Vec::from_iter(self.parse_chunk(share, hints));
        let mut shares = texts.chunks(texts.len().div_ceil(self.info.threads).max(THREAD_TEXTS));
        let own = shares.next().unwrap_or_default();
        std::thread::scope(|scope| {
            let start = |share| std::thread::Builder::new().spawn_scoped(scope, move || parse(share));
            let others: Vec<_> = shares.map(|share| (share, start(share))).collect();
            let mut results = parse(own);
            for (share, thread) in others {
                results.extend(match thread {
                    Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                    // The system has no thread to spare.
                    Err(_) => parse(share),
                });
            }
            results
        })
    }

    /// The regions whose names best continue what was typed, inside `parent` (a code) if given.
    pub fn search_regions(&self, query: &str, parent: Option<&str>, limit: usize) -> Result<Vec<Region>> {
        self.regions()?.search(query, parent, limit)
    }

    /// The regions directly inside the one with this code; without a code, the provinces.
    pub fn region_children(&self, parent: Option<&str>) -> Result<Vec<Region>> {
        self.regions()?.children(parent)
    }

    /// The region with this code, if there is one.
    pub fn region(&self, code: &str) -> Result<Option<Region>> {
        self.region_by_code(CodeSystem::Official, code)
    }

    /// The region that has this code in another system, if there is one.
    pub fn region_by_code(&self, system: CodeSystem, code: &str) -> Result<Option<Region>> {
        self.regions()?.by_code(system, code)
    }

    /// A `phone` element's value as it is dialled at home, such as `0812-0000-1111`.
    pub fn local_phone(&self, value: &str) -> String {
        self.assembly.postal.as_ref().map_or_else(|| value.to_owned(), |postal| postal.local_phone(value))
    }

    fn regions(&self) -> Result<&Regions> {
        let none =
            || Error::Unavailable(format!("the pack `{}` has no regions", self.assembly.manifest.name));
        self.regions.as_deref().ok_or_else(none)
    }

    /// Checks the hints against the pack, and finds the class that the country stands for.
    #[doc(hidden)]
    pub fn hinted_class(&self, hints: &Hints) -> Result<Option<usize>> {
        let Manifest { name, classes, country: own, .. } = &self.assembly.manifest;
        if hints.delexicalize && self.delexicalizer.is_none() {
            return Err(Error::InvalidArgument(format!(
                "the pack `{name}` was not trained with placeholders"
            )));
        }
        if let Some(threshold) = hints.ship_threshold.filter(|threshold| !(0.0..=1.0).contains(threshold)) {
            return Err(Error::InvalidArgument(format!(
                "the ship threshold is {threshold}, and must be from 0 to 1"
            )));
        }
        let Some(country) = &hints.country else { return Ok(None) };
        let is_hinted = |known: &String| known.eq_ignore_ascii_case(country.trim());
        let countries = classes.as_ref().filter(|classes| classes.kind == ClassKind::Country);
        let class = countries.and_then(|countries| countries.names.iter().position(is_hinted));
        if class.is_none() && !own.as_ref().is_some_and(is_hinted) {
            return Err(Error::InvalidArgument(format!(
                "the pack `{name}` does not know the country {country:?}"
            )));
        }
        Ok(class)
    }

    /// Parses a few texts at a time, so that a caller who drops the results holds little.
    #[doc(hidden)]
    pub fn parse_chunk(&self, texts: &[&str], hints: &Hints) -> impl Iterator<Item = Result<Address>> {
        self.tagger.groups(texts).flat_map(|group| match self.parse_group(group, hints) {
            Ok(results) => results,
            // One by one, each text gets its own result or its own error.
            Err(_) => group.iter().map(|text| self.parse_with(text, hints)).collect(),
        })
    }

    fn parse_group(&self, texts: &[&str], hints: &Hints) -> Result<Vec<Result<Address>>> {
        let class = self.hinted_class(hints)?;
        let mut scanned = Vec::with_capacity(texts.len());
        for text in texts {
            scanned.push(self.scan(text)?);
        }
        let mut taggings = self.tag(&Vec::from_iter(&scanned), class, hints)?;
        let mut firsts = Vec::with_capacity(texts.len());
        for (words, tagging) in scanned.iter().zip(&mut taggings) {
            firsts.push(self.assembly.start_first(words, tagging));
        }
        self.assembly.complete_firsts(&mut firsts, &scanned, hints);
        Ok(firsts.into_iter().map(|first| Ok(first.address)).collect())
    }

    fn scan<'a>(&self, text: &'a str) -> Result<Scanned<'a>> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Error::TextTooLong { found: text.len(), limit: MAX_TEXT_BYTES });
        }
        Ok(Scanned::new(Words::split(text), self.regions.as_deref()))
    }

    fn tag(&self, texts: &[&Scanned], class: Option<usize>, hints: &Hints) -> Result<Vec<Tagging>> {
        let taggings = self.tagger.tag(texts, class)?;
        let Some(delexicalizer) = self.delexicalizer.as_ref().filter(|_| hints.delexicalize) else {
            return Ok(taggings);
        };
        let refine = |(words, tagging): (&&Scanned, _)| {
            delexicalizer.refine(&self.tagger, self.regions.as_deref(), words, class, tagging)
        };
        texts.iter().zip(taggings).map(refine).collect()
    }
}

impl std::fmt::Debug for Parser {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Parser").field(&self.info).finish()
    }
}
