//! `scratchproof draft`

use std::path::PathBuf;
use std::sync::Arc;

use scratchproof::verify::testing::draft;
use scratchproof_base::files::Disk;

use super::pages::LanguageFlag;
use super::progress::Progress;
use super::{Error, Outcome, Verdict, console, outputs, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// Your solution of the task
    model: PathBuf,
    /// The project that the pupils start from; what it already does gets no check
    #[arg(long, value_name = "FILE")]
    starter: Option<PathBuf>,
    /// The scenario to write
    #[arg(short, long, value_name = "FILE.toml", value_parser = super::path_of_format("toml"))]
    output: PathBuf,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(Arguments { model, starter, output, language }: Arguments) -> Outcome {
    outputs::reserve(starter.iter().chain([&model]), [], Some(&output))?;
    let (model, language) = (project::open(&model)?, language.open()?);
    let starter = starter.as_deref().map(project::open).transpose()?;
    let drafted = draft(Arc::new(Disk), &model, starter.as_ref(), Progress::callback("drafting"))?;
    console::line(drafted.summary(&language))?;
    if drafted.checks.is_empty() {
        let but = if starter.is_some() { ", and that the starter does not" } else { "" };
        return Err(Error::tool(format!(
            "the model does nothing that a draft can check{but}; write a scenario by hand"
        )));
    }
    console::save(&output, drafted.to_toml(&language))?;
    Ok(Verdict::Held)
}
