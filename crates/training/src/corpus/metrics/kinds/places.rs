//! The kinds whose files are tables, with one text a row.

use anyhow::{Result, ensure};

use super::{Scorer, Scores, contradicts, located, region_code, squash};

/// A region with this confidence or more counts as sure.
const SURE: f32 = 0.9;
const NEAR_METRES: f64 = 100.0;
const FAR_METRES: f64 = 1000.0;
const METRES_PER_DEGREE: f64 = 111_200.0;

pub fn region(scorer: &Scorer) -> Result<Scores> {
    let rows = scorer.columns(["address", "code"])?;
    let mut scores = Scores::of(rows.len());
    for (line, [text, wanted]) in rows {
        // Any answer would lie inside an empty code.
        ensure!(!wanted.is_empty(), located(scorer.path.display(), line, "the code is empty"));
        let result = scorer.parse(line, &text)?;
        let found = region_code(&result);
        let is_wrong = contradicts(&wanted, found);
        let is_sure = result.region.as_ref().is_some_and(|region| region.confidence >= SURE);
        scores.overall.count("right", found.starts_with(&wanted));
        scores.overall.count("wrong", is_wrong);
        scores.overall.count("sure", is_sure);
        scores.overall.count_if(is_sure, "sure_wrong", is_wrong);
        if !found.starts_with(&wanted) {
            scores.mistake(line, format!("wanted {wanted}, found {found:?}"));
        }
    }
    Ok(scores)
}

pub fn intact(scorer: &Scorer) -> Result<Scores> {
    let rows = scorer.columns(["address"])?;
    let mut scores = Scores::of(rows.len());
    for (line, [text]) in rows {
        let mut is_altered = false;
        for element in scorer.parse(line, &text)?.elements {
            if matches!(&*element.label, "poi" | "street") && squash(&element.text) != squash(&element.value)
            {
                is_altered = true;
                scores.mistake(line, format!("{:?} became {:?}", element.text, element.value));
            }
        }
        scores.overall.count("altered", is_altered);
    }
    Ok(scores)
}

pub fn position(scorer: &Scorer) -> Result<Scores> {
    let rows = scorer.columns(["address", "latitude", "longitude"])?;
    let mut scores = Scores::of(rows.len());
    for (line, [text, latitude, longitude]) in rows {
        let latitude: f64 = scorer.at(line, latitude.parse())?;
        let longitude: f64 = scorer.at(line, longitude.parse())?;
        let mut metres = None;
        if let Some(found) = scorer.parse(line, &text)?.position {
            let east = (found.longitude - longitude) * found.latitude.to_radians().cos();
            metres = Some(METRES_PER_DEGREE * east.hypot(found.latitude - latitude));
        }
        scores.overall.count("near", metres.is_some_and(|metres| metres <= NEAR_METRES));
        scores.overall.count("far", metres.is_some_and(|metres| metres > FAR_METRES));
        match metres {
            None => scores.mistake(line, "no position".to_owned()),
            Some(metres) if metres > NEAR_METRES => scores.mistake(line, format!("{metres:.0} m off")),
            Some(_) => {}
        }
    }
    Ok(scores)
}

pub fn chatter(scorer: &Scorer) -> Result<Scores> {
    let rows = scorer.columns(["text"])?;
    let mut scores = Scores::of(rows.len());
    for (line, [text]) in rows {
        let result = scorer.parse(line, &text)?;
        let is_found = !result.elements.is_empty() || result.region.is_some();
        scores.overall.count("found", is_found);
        if is_found {
            let found: Vec<_> =
                result.elements.iter().map(|element| (&element.label, &element.text)).collect();
            scores.mistake(line, format!("found {found:?}, region {:?}", region_code(&result)));
        }
    }
    Ok(scores)
}
