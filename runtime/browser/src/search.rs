//! Finding texts that hold some words, at a cost that follows the matches and not the number of texts.

use std::collections::HashMap;

pub(crate) struct TrigramIndex {
    texts: Vec<String>,
    /// For each run of three bytes, the places of the texts that have it, in order.
    places: HashMap<[u8; 3], Vec<usize>>,
}

impl TrigramIndex {
    /// `texts` are in small letters.
    pub fn of(texts: Vec<String>) -> Self {
        let mut places = HashMap::<_, Vec<_>>::new();
        for (place, text) in texts.iter().enumerate() {
            for trigram in text.as_bytes().array_windows() {
                let known = places.entry(*trigram).or_default();
                if known.last() != Some(&place) {
                    known.push(place);
                }
            }
        }
        Self { texts, places }
    }

    /// The places of the first `most` texts that have every word.
    pub fn find(&self, typed: &str, most: usize) -> Vec<usize> {
        let typed = typed.to_lowercase();
        let words = Vec::from_iter(typed.split_whitespace());
        let trigrams = words
            .iter()
            .flat_map(|word| word.as_bytes().array_windows::<3>());
        let rarest = trigrams
            .map(|trigram| self.places.get(trigram).map_or(&[][..], Vec::as_slice))
            .min_by_key(|places| places.len());
        let matches = |place: &usize| words.iter().all(|word| self.texts[*place].contains(word));
        match rarest {
            Some(places) => places.iter().copied().filter(matches).take(most).collect(),
            None => (0..self.texts.len()).filter(matches).take(most).collect(),
        }
    }
}
