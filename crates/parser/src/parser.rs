//! The stages, put together.

use std::{path::Path, sync::Arc};

use crate::{
    Address, CodeSystem, Element, Error, Fields, Hints, Info, Options, Pack, Region, Result, engine,
    fields::Form,
    pack::{ClassKind, Manifest, warm},
    postal::Postal,
    region::{Regions, Scanned},
    repair::Repair,
    shipping::Shipping,
    tagger::{Flags, Span, Tagger, Tagging, delexicalize::Delexicalizer},
    text::{Words, on_one_line},
};

/// The most bytes of one text. A longer one is refused at once.
pub const MAX_TEXT_BYTES: usize = 256 * 1024;

/// How many words go to the model at once: enough to hide a call's cost, few enough for the cache.
const GROUP_WORDS: usize = 512;
/// How many texts of a batch are split into words at a time, which bounds a batch's memory.
const CHUNK_TEXTS: usize = 2048;
/// How many texts are brought back into the cache together.
const WARMED_TEXTS: usize = 16;
/// The fewest texts that are worth starting a thread for.
const THREAD_TEXTS: usize = 32;

/// Parses addresses with one pack. It is immutable: open one, and share it between threads.
pub struct Parser {
    manifest: Manifest,
    info: Info,
    tagger: Tagger,
    delexicalizer: Option<Delexicalizer>,
    repair: Option<Repair>,
    postal: Option<Postal>,
    shipping: Shipping,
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
        let manifest = pack.manifest.clone();
        let info = Info {
            pack: manifest.name.clone(),
            description: manifest.description.clone(),
            pack_bytes: pack.bytes,
            architecture: manifest.architecture.to_string(),
            labels: manifest.labels.clone(),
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
        let postal = Postal::with_regions(pack, regions.clone())?;
        Ok(Self {
            manifest,
            info,
            tagger: Tagger::open(pack, runtime.model)?,
            delexicalizer: Delexicalizer::open(pack)?,
            repair: Repair::open(pack)?,
            shipping: Shipping::open(pack, postal.as_ref().map(|postal| &postal.rules))?,
            postal,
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
        let class = self.hinted_class(hints)?;
        let words = self.scan(text)?;
        Ok(self.address(&words, self.tag(&[&words], class, hints)?.remove(0), hints))
    }

    /// Parses a text that may hold several orders, and gives one result for each: none if it has no address.
    /// A result's `text` is its order's stretch of the input, and its offsets count from there.
    pub fn parse_all(&self, text: &str) -> Result<Vec<Address>> {
        self.parse_all_with(text, &Hints::default())
    }

    /// Parses a text's orders with what the caller knows about them.
    pub fn parse_all_with(&self, text: &str, hints: &Hints) -> Result<Vec<Address>> {
        Ok(Vec::from_iter(Some(self.parse_with(text, hints)?).filter(|one| !one.elements.is_empty())))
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
        form.label_words(&words, &self.manifest, self.regions.as_deref(), &mut tagging);
        let mut address = self.read(&words, tagging);
        form.settle_elements(&self.manifest, &mut address);
        self.shipping.finish(&words, hints, &mut address);
        form.name_fields(&mut address);
        Ok(address)
    }

    /// The lines to print on a parcel, each at most `width` characters wide. The least width is 16.
    pub fn label(&self, address: &Address, width: usize) -> Result<Vec<String>> {
        self.shipping.label(address, width)
    }

    /// Parses many texts, several times faster than one by one. Each gets its own result, in order.
    pub fn parse_batch(&self, texts: &[impl AsRef<str> + Sync]) -> Vec<Result<Address>> {
        self.parse_batch_with(texts, &Hints::default())
    }

    /// Parses many texts with the same hints.
    pub fn parse_batch_with(&self, texts: &[impl AsRef<str> + Sync], hints: &Hints) -> Vec<Result<Address>> {
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        let parse = |share: &[&str]| -> Vec<_> {
            share.chunks(CHUNK_TEXTS).flat_map(|chunk| self.parse_chunk(chunk, hints)).collect()
        };
        let mut shares = texts.chunks(texts.len().div_ceil(self.info.threads).max(THREAD_TEXTS));
        let own = shares.next().unwrap_or_default();
        std::thread::scope(|scope| {
            let others: Vec<_> = shares.map(|share| scope.spawn(move || parse(share))).collect();
            let mut results = parse(own);
            for other in others {
                results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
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
        Ok(self.regions()?.by_code(code))
    }

    /// The region that has this code in another system, if there is one.
    pub fn region_by_code(&self, system: CodeSystem, code: &str) -> Result<Option<Region>> {
        if system == CodeSystem::Official { self.region(code) } else { Ok(None) }
    }

    /// A `phone` element's value as it is dialled at home, such as `0812-0000-1111`.
    pub fn local_phone(&self, value: &str) -> String {
        self.postal.as_ref().map_or_else(|| value.to_owned(), |postal| postal.local_phone(value))
    }

    fn regions(&self) -> Result<&Regions> {
        let none = || Error::Unavailable(format!("the pack `{}` has no regions", self.manifest.name));
        self.regions.as_deref().ok_or_else(none)
    }

    /// Checks the hints against the pack, and finds the class that the country stands for.
    #[doc(hidden)]
    pub fn hinted_class(&self, hints: &Hints) -> Result<Option<usize>> {
        let Manifest { name, classes, country: own, .. } = &self.manifest;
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

    /// Tags all the texts at once, and makes each address when it is asked for, so that a caller
    /// who drops one before the next finds it in the cache.
    #[doc(hidden)]
    pub fn parse_chunk(&self, texts: &[&str], hints: &Hints) -> impl Iterator<Item = Result<Address>> {
        let class = self.hinted_class(hints);
        let split = |text| class.as_ref().map_err(Error::duplicate).and_then(|_| self.scan(text));
        let texts: Vec<_> = texts.iter().copied().map(split).collect();
        let mut taggings: Vec<_> = texts.iter().map(|_| Ok(Tagging::default())).collect();
        // Texts of one length go to the model together, so that nothing is padded.
        let mut waiting: Vec<_> =
            (0..).zip(&texts).filter_map(|(index, words)| Some((index, words.as_ref().ok()?))).collect();
        waiting.sort_unstable_by_key(|(_, words)| words.len());
        for equals in waiting.chunk_by(|a, b| a.1.len() == b.1.len()) {
            for group in equals.chunks(GROUP_WORDS.div_ceil(equals[0].1.len().max(1))) {
                let (indices, group): (Vec<usize>, Vec<_>) = group.iter().copied().unzip();
                warm(group.iter().flat_map(|words| words.sample()));
                match self.tag(&group, *class.as_ref().unwrap_or(&None), hints) {
                    Ok(found) => {
                        indices.into_iter().zip(found).for_each(|(index, one)| taggings[index] = Ok(one))
                    }
                    Err(error) => {
                        indices.into_iter().for_each(|index| taggings[index] = Err(error.duplicate()))
                    }
                }
            }
        }
        let mut rest = texts.into_iter().zip(taggings);
        let next =
            move || Some(Vec::from_iter(rest.by_ref().take(WARMED_TEXTS))).filter(|next| !next.is_empty());
        let warmed = std::iter::from_fn(next).inspect(|next| {
            warm(next.iter().flat_map(|(words, _)| words).flat_map(|words| words.sample()));
            warm(next.iter().flat_map(|(_, tagging)| tagging).flat_map(Tagging::sample));
        });
        warmed.flatten().map(|(words, tagging)| Ok(self.address(&words?, tagging?, hints)))
    }

    fn scan<'a>(&self, text: &'a str) -> Result<Scanned<'a>> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Error::TextTooLong { found: text.len(), limit: MAX_TEXT_BYTES });
        }
        Ok(Scanned::new(Words::split(text), self.regions.as_deref()))
    }

    /// Tags texts that all have the same number of words.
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

    fn address(&self, words: &Scanned, tagging: Tagging, hints: &Hints) -> Address {
        let mut address = self.read(words, tagging);
        self.shipping.finish(words, hints, &mut address);
        address
    }

    /// An address before the shipping stage.
    fn read(&self, words: &Scanned, tagging: Tagging) -> Address {
        let Tagging { mut spans, mut confidence, flags, class } = tagging;
        let mut address = Address {
            text: words.text.to_owned(),
            country: self.manifest.country.clone(),
            ..Address::default()
        };
        if words.is_empty() {
            return address;
        }
        if let (Some(classes), Some(class)) = (&self.manifest.classes, class) {
            let name = Some(classes.names[class].clone());
            match classes.kind {
                ClassKind::Country => address.country = name,
                ClassKind::Intent => address.intent = name,
            }
            address.language = classes.languages.get(class).cloned().flatten();
        }
        let review = self.postal.as_ref().map(|postal| (postal, postal.review(words, &mut spans)));
        let elements = spans.iter().map(|span| {
            let mut element = self.element(words, span, &flags);
            let repaired =
                self.repair.as_ref().map_or(1.0, |repair| repair.complete(words, span, &flags, &mut element));
            element.confidence = self.manifest.calibration.element.apply(span.confidence * repaired);
            confidence *= repaired;
            element
        });
        address.elements = elements.collect();
        address.confidence = self.manifest.calibration.address.apply(confidence);
        match review {
            Some((postal, review)) => postal.finish(review, words, &spans, &mut address),
            None => {
                let values: Vec<_> =
                    address.elements.iter().map(|element| on_one_line(&element.value)).collect();
                address.formatted = values.join(", ");
            }
        }
        address
    }

    fn element(&self, words: &Words, span: &Span, flags: &[Flags]) -> Element {
        let (first, last) = (flags[span.words.start], flags[span.words.end - 1]);
        let bytes = words.extent(span.words.clone(), first.lead > 0.0, last.trail > 0.0);
        let text = &words.text[bytes.clone()];
        Element {
            label: self.manifest.labels[span.label].clone(),
            text: text.to_owned(),
            value: text.to_owned(),
            start: bytes.start,
            end: bytes.end,
            ..Element::default()
        }
    }
}

impl std::fmt::Debug for Parser {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Parser").field(&self.info).finish()
    }
}
