//! A project's own texts. Each is stored once, so equal constants have equal bits.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::casts::lower_case;

#[derive(Clone, Default)]
pub struct Constants {
    pub texts: Vec<Arc<[u16]>>,
    indices: FxHashMap<Arc<[u16]>, usize>,
    /// How many texts have each lower-case form.
    spellings: OnceLock<FxHashMap<Vec<u16>, usize>>,
}

impl Constants {
    pub fn index_of(&mut self, text: Arc<[u16]>) -> usize {
        *self.indices.entry(text).or_insert_with_key(|text| {
            self.texts.push(Arc::clone(text));
            self.texts.len() - 1
        })
    }

    /// Whether no other text differs from this one only in case. To be asked after loading.
    pub fn has_one_spelling(&self, text: &[u16]) -> bool {
        let spellings = self.spellings.get_or_init(|| {
            let mut spellings = FxHashMap::default();
            self.texts.iter().for_each(|text| *spellings.entry(lower_case(text)).or_default() += 1);
            spellings
        });
        spellings.get(&lower_case(text)) == Some(&1)
    }
}
