//! Mistakes that `rustc` cannot see. A comment that starts `Mistake:` gives words of the message
//! that the line below it must get.

use scratchproof::prelude::*;

use super::every_block::media::{png, wav};

const SVG: &str = r#"<svg viewBox="0 0 9 9"/>"#;

#[test]
fn all_are_reported_at_once_at_their_own_lines() {
    let project = Project::new();
    scopes(&project);
    scripts(&project);
    names(&project);
    assets(&project);
    limits(&project);
    let error = project.build().unwrap_err();
    super::check_marked(error.mistakes(), file!(), include_str!("mistakes.rs"), "// Mistake: ");
}

fn scopes(project: &Project) {
    let (cat, dog) = (project.sprite("Cat"), project.sprite("Dog"));
    let lives = cat.variable("lives", 9);
    let toys = cat.list::<Text>("toys");
    let foreign = Project::new().stage().variable("foreign", 0);
    let (mut argument, mut local) = (None, None);
    let purr = cat.block::<Int>("purr {times}", |s, times| {
        argument = Some(times);
        s.if_(true, |s| local = Some(s.local("inner", 1)));
        // Mistake: the local "inner" is used outside its block
        s.say(local.unwrap());
    });
    // Mistake: "nap" is declared but never defined
    cat.declare::<(), ()>("nap");
    cat.when_flag_clicked(|s| {
        // Mistake: the argument "times" is used outside "purr {times}"
        s.say(argument.unwrap());
        // Mistake: belongs to another project
        s.say(foreign);
    });
    dog.when_flag_clicked(|s| {
        s.say(cat.read(lives));
        // Mistake: the variable "lives" belongs to "Cat"
        s.change(lives, -1);
        // Mistake: the list "toys" belongs to "Cat"
        s.clear(toys);
        // Mistake: the custom block "purr {times}" belongs to "Cat"
        s.call(purr, 1);
    });
}

fn scripts(project: &Project) {
    let items = project.stage().list::<Int>("items");
    let bird = project.sprite("Bird");
    bird.when_flag_clicked(|s| {
        // Mistake: no costume called "flying"
        s.switch_costume("flying");
        // Mistake: no backdrop called "sky"
        s.switch_backdrop("sky");
        // Mistake: no sound called "tweet"
        s.start_sound("tweet");
        // Mistake: no key called "spacebar"
        s.wait_until(key_pressed("spacebar"));
        // Mistake: no list has a position 0
        s.say(items.at(0));
        // Mistake: no list has a position 0
        s.insert(items, 0, 1);
        // Mistake: only a custom block can run without screen refresh
        s.warp();
        s.forever(|s| s.move_steps(1));
        // Mistake: nothing can follow `forever`
        s.hide();
    });
    bird.when_clicked(|s| {
        s.stop_all();
        // Mistake: nothing can follow `stop all`
        s.show();
    });
    // Mistake: `break` is outside any loop
    bird.when_cloned(|s| s.break_());
    // Mistake: the stage has no `move` block
    project.stage().when_clicked(|s| s.move_steps(1));
}

fn names(project: &Project) {
    let fish = project.sprite("Fish");
    // Mistake: already a sprite called "Fish"
    project.sprite("Fish");
    project.stage().variable("score", 0);
    // Mistake: already a variable called "score"
    fish.variable("score", 0);
    project.message("go");
    // Mistake: already a message called "GO"
    project.message("GO");
    fish.costume("swim", Asset::bytes(SVG));
    // Mistake: already a costume called "swim"
    fish.costume("swim", Asset::bytes(SVG));
    fish.block::<Int>("dive {depth}", |_, _| {});
    // Mistake: already a custom block called "dive {place}"
    fish.block::<Text>("dive {place}", |_, _| {});
    // Mistake: names 0 parameters, but its type has 1
    fish.block::<Int>("leap", |_, _| {});
}

fn assets(project: &Project) {
    let frog = project.sprite("Frog");
    // Mistake: cannot read no such file.svg
    let missing = Asset::file("no such file.svg");
    frog.costume("missing", missing);
    // Mistake: no SVG, PNG, JPEG
    frog.costume("letter", Asset::bytes("Dear frog"));
    // Mistake: no WAV or MP3
    frog.sound("picture", Asset::bytes(SVG));
    // Mistake: the template needs a value for "title"
    frog.costume("sign", Asset::svg_template("{{title}}", &[]));
    // Mistake: no such file
    frog.art_from_project("no such file.sb3", "Frog");
    // Mistake: no such file
    frog.art_from_sprite("no such file.sprite3");
    // An asset that was reported is not reported again where it is used.
    frog.when_flag_clicked(|s| s.switch_costume("missing"));
}

fn limits(project: &Project) {
    let whale = project.sprite("Whale");
    // Mistake: more than 200000 items
    whale.list_of("krill", 0..200_001);
    // Mistake: a comment of more than 8000 characters
    whale.comment(&"x".repeat(8_001));
    // Mistake: a bitmap is at most 960x720
    whale.costume("wide", Asset::bytes(png(961, 1)));
    let lettered = r#"<svg viewBox="0 0 9 9"><text font-family="Gothic">a</text></svg>"#;
    // Mistake: the font "Gothic"
    whale.costume("lettered", Asset::bytes(lettered));
    // Mistake: the website saves at most 10000000
    whale.sound("song", Asset::bytes(wav(5_000_000)));
    for number in 1..=11 {
        // Mistake: at most 10 cloud variables
        project.stage().cloud_variable(&number.to_string(), 0);
    }
    // Mistake: belongs to a sprite
    whale.cloud_variable("own", 0);
    whale.when_flag_clicked(|s| {
        // Mistake: a bubble shows only 330 characters
        s.say("x".repeat(331));
        // Mistake: more than the 300 clones
        s.repeat(301, |s| s.create_clone());
    });
}

#[test]
fn a_project_at_each_limit_builds() {
    let project = Project::new();
    let whale = project.sprite("Whale").comment(&"x".repeat(8_000));
    whale.costume("wide", Asset::bytes(png(960, 1)));
    project.stage().list_of("krill", std::iter::repeat_n(0, 200_000));
    for number in 1..=10 {
        project.stage().cloud_variable(&number.to_string(), 0);
    }
    whale.when_flag_clicked(|s| {
        s.say("x".repeat(330));
        s.repeat(300, |s| s.create_clone());
    });
    super::compile(&project);
}

#[test]
fn a_project_too_large_to_upload_is_refused_unless_that_is_allowed() {
    let project = Project::new();
    project.stage().list_of("pages", std::iter::repeat_n("x".repeat(1_000), 5_300));
    let error = project.build().unwrap_err();
    assert!(error.mistakes()[0].message().starts_with("project.json has"), "{error}");
    assert_eq!(error.mistakes()[0].location().file(), file!());
    assert!(project.upload_limits(false).build().is_ok());
}

#[test]
fn nesting_without_end_is_a_mistake_and_no_crash() {
    let project = Project::new();
    project.sprite("Cat").when_flag_clicked(|s| {
        s.say((0..100_000).fold(x_position(), |sum, _| sum + 1));
    });
    let error = project.build().unwrap_err();
    assert!(error.to_string().contains("nested more than 200 deep"), "{error}");
}

#[test]
fn nesting_near_the_limit_fits_the_stack() {
    fn nest(s: &mut Script, levels: u32) {
        match levels {
            0 => s.say((0..195).fold(x_position(), |sum, _| sum + y_position())),
            _ => s.repeat(2, |s| nest(s, levels - 1)),
        }
    }
    let project = Project::new();
    project.sprite("Cat").when_flag_clicked(|s| nest(s, 195));
    assert_eq!(project.build().unwrap().json().matches("control_repeat").count(), 195);
}

#[test]
fn a_report_gives_the_place_and_the_nearest_name() {
    let project = Project::new();
    let cat = project.sprite("Cat").costume("walking", Asset::bytes(SVG));
    cat.when_flag_clicked(|s| s.switch_costume("walkng"));
    let error = project.build().unwrap_err();
    let place = error.mistakes()[0].location();
    let expected = format!(
        "the project has a mistake\n\nthere is no costume called \"walkng\" here\n  --> {place}\n  \
         hint: did you mean \"walking\"?"
    );
    assert_eq!(error.to_string(), expected);
}
