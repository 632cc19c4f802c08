use std::time::Duration;

use quick_junit::{NonSuccessKind, Property, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Results, printable};

impl Results {
    /// The cases as JUnit XML, which CI services read.
    pub fn to_xml(&self) -> String {
        let time = |seconds: f64| Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let total = time(self.cases.iter().map(|case| case.seconds).sum());
        let mut suite = TestSuite::new(printable(&self.name));
        suite.set_time(total);
        for (name, value) in &self.properties {
            suite.add_property(Property::new(printable(name), printable(value)));
        }
        for case in &self.cases {
            let mut status = TestCaseStatus::success();
            let details: Vec<_> = case.details.iter().map(|line| printable(line)).collect();
            if let Some(failure) = &case.failure {
                status = if case.is_skipped {
                    TestCaseStatus::skipped()
                } else {
                    TestCaseStatus::non_success(NonSuccessKind::Failure)
                };
                status.set_message(printable(failure)).set_description(details.join("\n"));
            }
            let mut written = TestCase::new(printable(&case.name), status);
            written.set_classname(printable(&case.class)).set_time(time(case.seconds));
            if case.failure.is_none() && !details.is_empty() {
                written.set_system_out(details.join("\n"));
            }
            suite.add_test_case(written);
        }
        let mut report = Report::new(printable(&self.name));
        report.set_time(total).add_test_suite(suite);
        report.to_string().expect("text can always be written to memory")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let (name, visible) = ("\"/><x>&\n\u{202e}", Some("\"/><x>&\\n\\u{202e}"));
        let mut junit = Results::new(name);
        junit.property(name, name);
        junit.case(name, name, None);
        junit.case(name, name, Some("a < b\nat frame 3"));
        let xml = junit.to_xml();
        let document = roxmltree::Document::parse(&xml).unwrap();
        let find = |tag: &str| document.descendants().find(|node| node.has_tag_name(tag)).unwrap();
        assert_eq!(find("testsuite").attribute("tests"), Some("2"));
        assert_eq!(find("testsuite").attribute("failures"), Some("1"));
        assert_eq!(find("property").attribute("value"), visible);
        assert_eq!(find("testcase").attribute("name"), visible);
        assert_eq!(find("testcase").attribute("classname"), visible);
        assert_eq!(find("failure").attribute("message"), Some("a < b"));
        assert_eq!(find("failure").text(), Some("a < b\nat frame 3"));
    }
}
