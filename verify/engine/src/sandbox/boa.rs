use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use boa_engine::error::RuntimeLimitError;
use boa_engine::module::IdleModuleLoader;
use boa_engine::{Context, JsArgs, JsResult, JsString, JsValue, NativeFunction, Source, js_string};

use super::{Ending, Host};
use crate::scratch_vm::boa::{STACK_BYTES, use_portable_maths};
use crate::{Error, Result};

/// The passes of all loops in one call of a function.
const LOOP_PASSES: u64 = 1_000_000;
const CALL_DEPTH: usize = 1_000;

struct Line<H> {
    host: RefCell<H>,
    has_hung_up: Cell<bool>,
    /// Goes up as each request begins and ends, and so is odd while the host works.
    pulse: Arc<AtomicU64>,
}

pub(super) fn run<H: Host>(
    scripts: Vec<(&'static str, String)>,
    host: H,
    patience: Duration,
) -> Result<Ending<H>> {
    let ((sender, receiver), pulse) = (channel(), Arc::new(AtomicU64::new(0)));
    let line =
        Line { host: RefCell::new(host), has_hung_up: Cell::new(false), pulse: Arc::clone(&pulse) };
    // Nobody listens to a script that was abandoned.
    let serve = move || drop(sender.send(serve(&scripts, line)));
    let thread = std::thread::Builder::new().name("script".to_owned()).stack_size(STACK_BYTES);
    thread
        .spawn(serve)
        .map_err(|error| Error::tool(format!("cannot start a thread for Boa: {error}")))?;
    loop {
        let before = pulse.load(Ordering::Relaxed);
        match receiver.recv_timeout(patience) {
            Ok(ending) => return ending,
            Err(RecvTimeoutError::Disconnected) => return Err(Error::crash()),
            Err(RecvTimeoutError::Timeout) => {
                if before.is_multiple_of(2) && pulse.load(Ordering::Relaxed) == before {
                    return Ok(Ending::Abandoned);
                }
            }
        }
    }
}

fn serve<H: Host>(scripts: &[(&str, String)], line: Line<H>) -> Result<Ending<H>> {
    // Boa's usual loader would let `import()` read files.
    let built = Context::builder().module_loader(Rc::new(IdleModuleLoader)).build();
    let mut context = built.map_err(|error| Error::tool(format!("cannot start Boa: {error}")))?;
    context.insert_data(line);
    let outcome = evaluate::<H>(scripts, &mut context).map_err(|error| error.to_string());
    let Line { host, has_hung_up, .. } =
        *context.remove_data::<Line<H>>().ok_or_else(Error::crash)?;
    Ok(match outcome {
        Err(error) if !has_hung_up.get() => Ending::Broke(host.into_inner(), error),
        _ => Ending::Done(host.into_inner()),
    })
}

fn evaluate<H: Host>(scripts: &[(&str, String)], context: &mut Context) -> JsResult<()> {
    let limits = context.runtime_limits_mut();
    limits.set_loop_iteration_limit(LOOP_PASSES);
    limits.set_recursion_limit(CALL_DEPTH);
    limits.set_stack_size_limit(CALL_DEPTH * 256);
    let function = NativeFunction::from_fn_ptr(exchange::<H>);
    context.register_global_callable(js_string!("exchangeWithHost"), 1, function)?;
    use_portable_maths(context)?;
    for (name, script) in scripts {
        context.eval(Source::from_bytes(script).with_path(Path::new(name)))?;
    }
    context.run_jobs()
}

fn exchange<H: Host>(
    _: &JsValue,
    arguments: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let request = arguments.get_or_undefined(0).to_string(context)?.to_std_string_lossy();
    let reply = context.get_data::<Line<H>>().filter(|it| !it.has_hung_up.get()).and_then(|line| {
        line.pulse.fetch_add(1, Ordering::Relaxed);
        let reply = line.host.borrow_mut().answer(&request);
        line.pulse.fetch_add(1, Ordering::Relaxed);
        line.has_hung_up.set(reply.is_none());
        reply
    });
    match reply {
        Some(reply) => Ok(JsString::from(reply).into()),
        // Only the error of a limit passes every `catch`.
        None => Err(RuntimeLimitError::LoopIteration.into()),
    }
}
