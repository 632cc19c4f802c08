//! The limit on blocks inside one another.

use crate::Error;
use crate::limits::BLOCK_NESTING;
use crate::model::{Operand, Target};

/// Visits each block after all that lead to it, so that shared blocks cost nothing extra. Blocks
/// in or after a cycle are never reached; reporting cycles is left to the lints.
pub(super) fn check(target: &Target) -> Result<(), Error> {
    let count = target.blocks.len();
    if count <= BLOCK_NESTING {
        return Ok(());
    }
    let mut links = Vec::new();
    let mut first_link = vec![0];
    let mut waiting = vec![0_usize; count];
    for entry in target.blocks.values() {
        if let Some(block) = entry.as_block() {
            let operands = block.inputs.values().flat_map(|input| [&input.block, &input.shadow]);
            let inside = operands.flatten().filter_map(Operand::block_id).map(|id| (id, 1_usize));
            for (id, step) in inside.chain(block.next.as_deref().map(|id| (id, 0))) {
                if let Some(to) = target.blocks.get_index_of(id) {
                    links.push((to, step));
                    waiting[to] += 1;
                }
            }
        }
        first_link.push(links.len());
    }

    let mut depth = vec![0_usize; count];
    let mut ready: Vec<usize> = (0..count).filter(|&block| waiting[block] == 0).collect();
    while let Some(from) = ready.pop() {
        if depth[from] > BLOCK_NESTING {
            let what = format!("the blocks of `{:.60}` are nested", target.name);
            return Err(Error::past_limit(&what, BLOCK_NESTING, "levels deep"));
        }
        for &(to, step) in &links[first_link[from]..first_link[from + 1]] {
            depth[to] = depth[to].max(depth[from] + step);
            waiting[to] -= 1;
            if waiting[to] == 0 {
                ready.push(to);
            }
        }
    }
    Ok(())
}
