//! A project's own texts. Each is stored once, so equal constants have equal bits.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::arena::Arena;
use super::case::lower_case;

#[derive(Clone, Default)]
pub struct Constants {
    pub texts: Arena,
    spans: FxHashMap<Vec<u16>, usize>,
    /// How many texts have each lower-case form.
    spellings: OnceLock<FxHashMap<Vec<u16>, usize>>,
}

impl Constants {
    pub fn span_of(&mut self, text: Vec<u16>) -> usize {
        *self.spans.entry(text).or_insert_with_key(|text| self.texts.store(text))
    }

    pub fn finish_loading(&mut self) {
        self.spans = FxHashMap::default();
    }

    /// Whether no other text differs from this one only in case. To be asked after loading.
    pub fn has_one_spelling(&self, text: &[u16]) -> bool {
        let spellings = self.spellings.get_or_init(|| {
            let mut spellings = FxHashMap::default();
            self.texts
                .texts()
                .for_each(|text| *spellings.entry(lower_case(text)).or_default() += 1);
            spellings
        });
        spellings.get(&lower_case(text)) == Some(&1)
    }
}
