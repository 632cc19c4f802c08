//! Changes to a built file, made in its JSON as an editor would make them.

use scratchproof::verify::Sb3;
use serde_json::{Value, json};

use crate::support::Parts;

pub fn tampered(file: &Sb3, change: impl FnOnce(&mut Parts)) -> Sb3 {
    let mut parts = Parts::of(file);
    change(&mut parts);
    Sb3::new(serde_json::from_str(&parts.json.to_string()).unwrap(), parts.assets).unwrap()
}

/// A method that gives a part panics unless exactly one matches.
impl Parts {
    /// A variable, as its name and its value.
    pub fn variable(&mut self, name: &str) -> &mut Value {
        self.only("variables", |variable| variable[0] == name)
    }

    /// A list's items.
    pub fn list(&mut self, name: &str) -> &mut Vec<Value> {
        self.only("lists", |list| list[0] == name)[1].as_array_mut().unwrap()
    }

    pub fn only_block(&mut self, opcode: &str, is_wanted: impl Fn(&Value) -> bool) -> &mut Value {
        self.only("blocks", |block| block["opcode"] == opcode && is_wanted(block))
    }

    /// The number in the block `change (name) by`.
    pub fn change_of(&mut self, name: &str) -> &mut Value {
        &mut self.changing_block(name)["inputs"]["VALUE"][1][1]
    }

    fn changing_block(&mut self, name: &str) -> &mut Value {
        self.only_block("data_changevariableby", |it| it["fields"]["VARIABLE"][0] == name)
    }

    /// The block that sets `outcome` to "board full".
    pub fn winning_block(&mut self) -> &mut Value {
        self.only_block("data_setvariableto", |block| {
            block["inputs"]["VALUE"][1][1] == "board full"
        })
    }

    /// Changes every block of one kind. `change` is given its id too.
    pub fn change_all(&mut self, opcode: &str, change: impl Fn(&str, &mut Value)) {
        for target in self.json["targets"].as_array_mut().unwrap() {
            for (id, block) in target["blocks"].as_object_mut().unwrap() {
                if block["opcode"] == opcode {
                    change(id, block);
                }
            }
        }
    }

    /// Runs `commands` at the end of each move, with a list `table` of their own.
    /// See [`block`] for their form.
    pub fn plant(&mut self, commands: &[Value]) {
        let counter = self.changing_block("steps");
        let moved = counter.clone();
        counter["opcode"] = json!("planted");
        let targets = self.json["targets"].as_array_mut().unwrap();
        let mut data_ids = json!({"table": "table"});
        for section in targets.iter().flat_map(|target| [&target["variables"], &target["lists"]]) {
            for (id, entry) in section.as_object().unwrap() {
                data_ids[entry[0].as_str().unwrap()] = json!(id);
            }
        }
        let (target, id) = targets
            .iter_mut()
            .find_map(|target| {
                let mut blocks = target["blocks"].as_object()?.iter();
                let id = blocks.find(|(_, block)| block["opcode"] == "planted")?.0.clone();
                Some((target, id))
            })
            .unwrap();
        target["lists"]["table"] = json!(["table", vec![0; 16]]);
        let blocks = &mut target["blocks"];
        let ids: Vec<String> = (0..=commands.len())
            .map(|index| if index == 0 { id.clone() } else { format!("{id} {index}") })
            .collect();
        for (pair, command) in ids.windows(2).zip(commands) {
            write_block(blocks, &pair[0], command, &data_ids);
            blocks[&pair[0]]["next"] = json!(pair[1]);
        }
        blocks[&ids[commands.len()]] = moved;
    }

    fn only(&mut self, section: &str, is_wanted: impl Fn(&Value) -> bool) -> &mut Value {
        let mut found = Vec::new();
        for target in self.json["targets"].as_array_mut().unwrap() {
            let entries = target[section].as_object_mut().unwrap().values_mut();
            found.extend(entries.filter(|entry| is_wanted(entry)));
        }
        assert_eq!(found.len(), 1, "matching {section}");
        found.remove(0)
    }
}

/// A block for [`Parts::plant`]. Each slot holds a block, a number or text. Variables and lists go
/// by their names.
pub fn block(opcode: &str, slots: Value) -> Value {
    json!({"opcode": opcode, "slots": slots})
}

fn write_block(blocks: &mut Value, id: &str, block: &Value, data_ids: &Value) {
    let mut written = json!({"opcode": block["opcode"], "inputs": {}, "fields": {}});
    for (name, content) in block["slots"].as_object().unwrap() {
        if name == "VARIABLE" || name == "LIST" {
            written["fields"][name] = json!([content, data_ids[content.as_str().unwrap()]]);
        } else if content.is_object() {
            let inner = format!("{id} {name}");
            write_block(blocks, &inner, content, data_ids);
            written["inputs"][name] = json!([2, inner]);
        } else {
            written["inputs"][name] = json!([1, [10, content]]);
        }
    }
    blocks[id] = written;
}
