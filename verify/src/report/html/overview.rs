//! The teacher's page: what the class found hard, and pupils by checks.

use super::{bar, counted, sentence};
use crate::report::marks::{Tally, hardest, tallies};
use crate::report::xml_text;
use crate::scenario::{ProjectResult, Report};

const HARDEST_SHOWN: usize = 5;

/// `links` has each project's page.
pub(super) fn body(report: &Report, links: &[String]) -> String {
    let projects = &report.projects;
    let full = projects.iter().filter(|it| it.ok && untried(it) == 0).count();
    let lost = projects.iter().filter(|project| project.error.is_some()).count();
    let noun = if report.is_of_class() { "pupil" } else { "project" };
    let mut html = format!(
        "<main class=\"wide\">\n<header><h1>Class overview</h1>\n\
         <p>{}: {full} passed every check, and {lost} could not be marked.</p></header>\n",
        counted(projects.len() as f64, noun)
    );
    html += &hard(report);
    html += &grid(report, links);
    let notes: String = projects.iter().zip(links).map(|(it, link)| notes(it, link)).collect();
    if !notes.is_empty() {
        html += &format!("<h2>To look at</h2>\n<ul class=\"card notes\">\n{notes}</ul>\n");
    }
    html + "</main>\n"
}

fn hard(report: &Report) -> String {
    let mut items = String::new();
    for Tally { name, passed, tried } in hardest(report).into_iter().take(HARDEST_SHOWN) {
        items += &format!(
            "<li><span>{}</span>{}<span>{passed} of {tried} passed</span></li>\n",
            xml_text(name),
            bar(passed as f64, tried as f64)
        );
    }
    if items.is_empty() {
        return items;
    }
    format!("<h2>What the class found hard</h2>\n<ol class=\"card hard\">\n{items}</ol>\n")
}

fn grid(report: &Report, links: &[String]) -> String {
    let tallies = tallies(report);
    let (mut head, mut foot, mut legend) = (String::new(), String::new(), String::new());
    for (index, Tally { name, passed, .. }) in tallies.values().enumerate() {
        let name = xml_text(name);
        head += &format!("<th scope=\"col\" title=\"{name}\">{}</th>", index + 1);
        foot += &format!("<td>{passed}</td>");
        legend += &format!("<li>{name}</li>\n");
    }
    let mut rows = String::new();
    for (project, link) in report.projects.iter().zip(links) {
        let (points, most) = (project.points, project.max_points);
        rows += &format!("<tr><th scope=\"row\">{}</th>", anchor(project, link));
        rows += &format!("<td>{points}&nbsp;/&nbsp;{most}</td>");
        for column in tallies.keys() {
            rows += match project.checks.iter().find(|check| check.key() == *column) {
                Some(check) if check.ok => "<td class=\"yes\" title=\"passed\">✓</td>",
                Some(check) if check.has_failed() && project.error.is_none() => {
                    "<td class=\"no\" title=\"failed\">✗</td>"
                }
                _ => "<td title=\"not tried\">–</td>",
            };
        }
        rows += "</tr>\n";
    }
    format!(
        "<h2>Marks</h2>\n<p class=\"small key\">✓ passed, ✗ failed, – not tried</p>\n\
         <div class=\"card scroll\" tabindex=\"0\"><table>\n\
         <thead><tr><th scope=\"col\">Name</th><th scope=\"col\">Points</th>{head}</tr></thead>\n\
         <tbody>\n{rows}</tbody>\n\
         <tbody class=\"totals\"><tr><th scope=\"row\">Passed</th><td></td>{foot}</tr></tbody>\n\
         </table></div>\n<ol class=\"legend\">\n{legend}</ol>\n"
    )
}

fn notes(project: &ProjectResult, link: &str) -> String {
    let count = untried(project);
    let unearned = (count > 0).then(|| {
        format!("{} could not be tried, and earned nothing", counted(count as f64, "check"))
    });
    let remarks = project.choice().into_iter().chain(project.error.clone()).chain(unearned);
    let remarks: Vec<String> =
        remarks.chain(project.warnings.iter().cloned()).map(|it| sentence(&it)).collect();
    if remarks.is_empty() {
        return String::new();
    }
    format!("<li>{}: {}</li>\n", anchor(project, link), remarks.join(" "))
}

fn untried(project: &ProjectResult) -> usize {
    project.checks.iter().filter(|check| check.unjudged.is_some()).count()
}

fn anchor(project: &ProjectResult, link: &str) -> String {
    format!("<a href=\"{}\">{}</a>", xml_text(link), xml_text(project.title()))
}
