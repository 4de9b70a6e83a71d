//! Joining comments or labels, in time that grows in step with their length.

use std::collections::{HashMap, HashSet};

/// Appends each text that `old` does not hold yet as a run of whole parts between separators.
/// If the new texts hold all of `old`, they replace it.
pub fn join(old: &mut String, texts: &[String], separator: &str) {
    if texts.iter().all(String::is_empty) {
        return;
    }
    let (index, mut seen) = (Index::new(old, separator), HashSet::new());
    let texts = texts.iter().map(String::as_str);
    let missing: Vec<_> = texts.filter(|text| seen.insert(*text) && !index.holds(text)).collect();
    let added = missing.join(separator);
    if added.is_empty() {
        return;
    }
    if old.is_empty() || Index::new(&added, separator).holds(old) {
        *old = added;
    } else {
        old.extend([separator, &added]);
    }
}

/// The parts of a text, and the places of each.
struct Index<'a> {
    separator: &'a str,
    parts: Vec<&'a str>,
    places: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Index<'a> {
    fn new(text: &'a str, separator: &'a str) -> Self {
        let parts: Vec<_> = text.split(separator).collect();
        let mut places = HashMap::<_, Vec<_>>::new();
        for (place, &part) in parts.iter().enumerate() {
            places.entry(part).or_default().push(place);
        }
        Self { separator, parts, places }
    }

    /// Looks only where the text's rarest part stands.
    fn holds(&self, text: &str) -> bool {
        let wanted: Vec<_> = text.split(self.separator).collect();
        let places = |at: usize| self.places.get(wanted[at]).map_or(&[][..], Vec::as_slice);
        let rarest = (0..wanted.len()).min_by_key(|&at| places(at).len()).unwrap_or(0);
        let mut starts = places(rarest).iter().filter_map(|place| place.checked_sub(rarest));
        text.is_empty() || starts.any(|start| self.parts[start..].starts_with(&wanted))
    }
}
