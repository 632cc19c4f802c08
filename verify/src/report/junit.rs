use super::xml_text;

/// A suite of results in the JUnit XML form that CI services read.
///
/// ```
/// let mut junit = scratchproof_verify::report::Junit::new("quiz");
/// junit.case("scoring", "a right answer counts", Some("expected 1, saw 0"));
/// assert!(junit.to_xml().contains(r#"failures="1""#));
/// ```
#[derive(Clone, Debug)]
pub struct Junit {
    name: String,
    properties: Vec<(String, String)>,
    cases: Vec<Case>,
}

#[derive(Clone, Debug)]
struct Case {
    class: String,
    name: String,
    failure: Option<String>,
}

impl Junit {
    /// A suite with no results yet.
    pub fn new(name: &str) -> Self {
        Junit { name: name.to_owned(), properties: Vec::new(), cases: Vec::new() }
    }

    /// Records a fact about the whole run, such as the engine.
    pub fn property(&mut self, name: &str, value: &str) {
        self.properties.push((name.to_owned(), value.to_owned()));
    }

    /// Records one result under a class, which CI services group by. A failure's first line is its
    /// summary.
    pub fn case(&mut self, class: &str, name: &str, failure: Option<&str>) {
        let failure = failure.map(str::to_owned);
        self.cases.push(Case { class: class.to_owned(), name: name.to_owned(), failure });
    }

    /// The whole file. It holds no times, so equal results give equal files.
    pub fn to_xml(&self) -> String {
        let failures = self.cases.iter().filter(|case| case.failure.is_some()).count();
        let (name, tests) = (xml_text(&self.name), self.cases.len());
        let totals = format!(r#"name="{name}" tests="{tests}" failures="{failures}" errors="0""#);
        let mut lines = vec![
            r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
            format!("<testsuites {totals}>"),
            format!("  <testsuite {totals}>"),
        ];
        if !self.properties.is_empty() {
            lines.push("    <properties>".to_owned());
            lines.extend(self.properties.iter().map(|(name, value)| {
                format!(
                    r#"      <property name="{}" value="{}"/>"#,
                    xml_text(name),
                    xml_text(value)
                )
            }));
            lines.push("    </properties>".to_owned());
        }
        lines.extend(self.cases.iter().map(Case::to_xml));
        lines.join("\n") + "\n  </testsuite>\n</testsuites>\n"
    }
}

impl Case {
    fn to_xml(&self) -> String {
        let (class, name) = (xml_text(&self.class), xml_text(&self.name));
        let start = format!(r#"    <testcase classname="{class}" name="{name}""#);
        let Some(failure) = &self.failure else { return start + "/>" };
        let summary = xml_text(failure.lines().next().unwrap_or_default());
        let failure = format!(r#"<failure message="{summary}">{}</failure>"#, xml_text(failure));
        format!("{start}>\n      {failure}\n    </testcase>")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let name = "\"/><x>&";
        let mut junit = Junit::new(name);
        junit.property(name, name);
        junit.case(name, name, None);
        junit.case(name, name, Some("a < b\nat frame 3"));
        let xml = junit.to_xml();
        let document = roxmltree::Document::parse(&xml).unwrap();
        let find = |tag: &str| document.descendants().find(|node| node.has_tag_name(tag)).unwrap();
        assert_eq!(find("testsuite").attribute("tests"), Some("2"));
        assert_eq!(find("testsuite").attribute("failures"), Some("1"));
        assert_eq!(find("property").attribute("value"), Some(name));
        assert_eq!(find("testcase").attribute("name"), Some(name));
        assert_eq!(find("failure").attribute("message"), Some("a < b"));
        assert_eq!(find("failure").text(), Some("a < b\nat frame 3"));
    }
}
