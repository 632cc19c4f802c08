use serde_json::json;

use super::fixtures::{drawing, png, project, square, stage};
use super::*;
use scratchproof_base::ErrorKind;

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];
const BLUE_PEN: PenStroke =
    PenStroke { ink: Ink { settings: [0.0, 0.0, 1.0, 1.0], mix: |it| it }, diameter: 1.0 };

fn shot(stage: &mut Stage) -> Picture {
    stage.screenshot(&Trimmings::default())
}

fn disc() -> Vec<u8> {
    drawing(r#"<circle cx="20" cy="20" r="20" fill="blue"/>"#)
}

#[test]
fn sizes_follow_the_format_and_resolution() {
    let bitmap = png(60, 40, |_, _| [0, 0, 0, 255]);
    let file = project(&[square("red"), bitmap.clone(), bitmap], |saved| {
        saved["targets"][0]["costumes"][2]["bitmapResolution"] = json!(1);
    });
    let art = Art::new(&file).unwrap();
    let sizes = [0, 1, 2, 3].map(|costume| art.size(art.skin(0, costume)));
    assert_eq!(sizes, [[40.0, 40.0], [30.0, 20.0], [60.0, 40.0], [0.0, 0.0]]);
    assert_eq!(art.warnings(), Vec::<String>::new());
}

#[test]
fn lost_assets_are_warned_of() {
    let file = project(&[Vec::new(), b"no picture".to_vec()], |saved| {
        saved["targets"][0]["sounds"] = json!([
            {"name": "pop", "assetId": "0".repeat(32), "dataFormat": "wav", "rate": 8, "sampleCount": 8},
        ]);
    });
    let art = Art::new(&file).unwrap();
    assert_eq!((art.size(Skin(0)), art.sound_seconds(0, 0)), ([129.0, 143.0], 0.0));
    let warnings = art.warnings();
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    assert!(warnings[0].contains("`picture 0`") && warnings[0].contains("missing"));
}

#[test]
fn damage_past_the_header_is_found_when_pixels_are_needed() {
    let mut stage = stage(&[drawing("<p>text</p>")]);
    assert!(stage.art.warnings().is_empty());
    assert_eq!(shot(&mut stage).pixel(250, 180), [204; 3]);
    assert_eq!(stage.art.warnings().len(), 1);
}

#[test]
fn huge_pictures_are_refused() {
    for picture in [png(9_000, 1, |_, _| [0; 4]), br#"<svg viewBox="0 0 1e9 1"/>"#.to_vec()] {
        let error = Art::new(&project(&[picture], |_| {})).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains("`picture 0` of `Stage` is too large"), "{error}");
    }
}

#[test]
fn the_fence_keeps_some_of_a_sprite_in_view() {
    let mut stage = stage(&[square("red")]);
    assert_eq!(stage.fenced_position(0, [10.5, -3.0]), [10.5, -3.0]);
    assert_eq!(stage.fenced_position(0, [f64::INFINITY, -999.0]), [245.0, -185.0]);
    assert_eq!(stage.fenced_position(0, [245.5, 0.0]), [245.0, 0.0]);
    stage.set_direction_and_scale(0, 90.0, [25.0; 2]);
    assert_eq!(stage.fenced_position(0, [-999.0, 999.0]), [-240.0, 180.0]);
}

#[test]
fn bounds_are_tight_unless_the_sprite_is_hidden() {
    let mut stage = stage(&[drawing(r#"<rect x="20" y="10" width="20" height="10"/>"#)]);
    let check = |stage: &mut Stage, expected: [f64; 4]| {
        let seen = stage.bounds(0);
        let sides = [seen.left, seen.right, seen.bottom, seen.top];
        assert!(
            sides.iter().zip(expected).all(|(side, want)| (side - want).abs() < 1e-4),
            "{seen:?}"
        );
    };
    check(&mut stage, [0.5, 19.5, -0.5, 9.5]);
    stage.set_direction_and_scale(0, 180.0, [100.0; 2]);
    check(&mut stage, [-0.5, 9.5, -19.5, -0.5]);
    stage.set_visible(0, false);
    check(&mut stage, [-20.0, 20.0, -20.0, 20.0]);
}

#[test]
fn sprites_touch_by_their_pixels_and_only_on_the_stage() {
    let mut stage = stage(&[disc(), disc()]);
    let mut check = |one: Point, other: Point| {
        stage.set_position(0, one);
        stage.set_position(1, other);
        stage.touches_drawables(0, &[0, 1])
    };
    assert!(check([0.0, 0.0], [35.0, 0.0]));
    assert!(!check([0.0, 0.0], [35.0, 35.0]));
    assert!(!check([300.0, 0.0], [300.0, 0.0]));
    assert!(check([0.0, 0.0], [0.0, 0.0]));
    stage.set_visible(1, false);
    assert!(!stage.touches_drawables(0, &[1]) && !stage.touches_drawables(1, &[0]));
}

#[test]
fn clicks_land_on_the_front_sprite_that_shows() {
    let mut stage = stage(&[square("red"), disc()]);
    assert_eq!(stage.pick([240.0, 180.0]), Some(1));
    assert_eq!(stage.pick([222.0, 162.0]), Some(0));
    assert_eq!(stage.pick([10.0, 10.0]), None);
    stage.set_effect(1, Effect::Ghost, 100.0);
    assert_eq!(stage.pick([240.0, 180.0]), Some(0));
    assert!(stage.touches_point(1, [240.0, 180.0]) && !stage.touches_point(1, [222.0, 162.0]));
}

#[test]
fn layers_reorder() {
    let mut stage = stage(&[square("red"), square("lime"), square("blue")]);
    assert_eq!(stage.set_order(0, f64::INFINITY, false), 2);
    assert_eq!(shot(&mut stage).pixel(240, 180), RED);
    assert_eq!(stage.set_order(0, -0.5, true), 1);
    assert_eq!(stage.set_order(2, 0.0, true), 2);
    assert_eq!(stage.set_order(2, 0.0, false), 0);
    assert_eq!(stage.sprites, [2, 1, 0]);
    stage.destroy(1);
    stage.create(1, Layer::Sprite);
    assert_eq!(stage.sprites, [2, 0, 1]);
}

#[test]
fn colours_are_sensed_through_the_layers() {
    let mut stage = stage(&[square("red"), square("blue"), disc()]);
    stage.set_direction_and_scale(2, 90.0, [50.0; 2]);
    assert!(stage.touches_colour(2, [7, 7, 240], None));
    assert!(!stage.touches_colour(2, RED, None) && !stage.touches_colour(2, WHITE, None));
    assert!(stage.touches_colour(2, BLUE, Some(BLUE)) && !stage.touches_colour(2, BLUE, Some(RED)));
    stage.set_effect(1, Effect::Ghost, 75.0);
    assert!(stage.touches_colour(2, [191, 0, 64], None));
    stage.set_position(2, [100.0, 0.0]);
    assert!(stage.touches_colour(2, WHITE, None) && !stage.touches_colour(2, BLUE, None));
    stage.pen_line(BLUE_PEN, [100.0, -50.0], [100.0, 50.0]);
    assert!(stage.touches_colour(2, BLUE, None));
}

#[test]
fn a_small_drawable_that_asks_again_gets_the_same_answers() {
    let mut stage = stage(&[square("red"), square("blue"), disc()]);
    stage.set_position(1, [40.0, 0.0]);
    stage.set_direction_and_scale(2, 90.0, [10.0; 2]);
    let never_asked = stage.clone();
    for (x, shown) in [(0, 1), (20, 1), (20, 0), (40, 1), (60, 1), (90, 1)] {
        let mut fresh = never_asked.clone();
        for stage in [&mut stage, &mut fresh] {
            stage.set_position(2, [x.into(), 0.0]);
            stage.set_visible(1, shown == 1);
        }
        for (colour, mask) in
            [RED, BLUE, WHITE, RED].map(|it| [(it, None), (it, Some(RED))]).concat()
        {
            let first = fresh.clone().touches_colour(2, colour, mask);
            assert_eq!(stage.touches_colour(2, colour, mask), first, "{x} {colour:?} {mask:?}");
        }
    }
}

#[test]
fn a_backdrops_sheet_changes_no_answer() {
    let stripes = png(200, 120, |x, y| {
        [[255, 0, 0, 255], [0, 0, 255, 128], [0; 4]][(x / 50 + y / 70) as usize % 3]
    });
    let scene = || {
        let mut stage = stage(&[stripes.clone(), disc(), square("red")]);
        stage.create(0, Layer::Backdrop);
        stage.set_skin(0, Skin(0));
        stage.set_position(2, [130.0, 0.0]);
        stage.pen_line(BLUE_PEN, [-60.0, -50.0], [-60.0, 50.0]);
        stage
    };
    let (mut practised, mut answers) = (scene(), [0; 2]);
    for step in 0..160 {
        let position = [f64::from(step % 40) * 7.0 - 100.0, 29.0 - f64::from(step / 8) * 5.0];
        let [seen, fresh] = [&mut practised, &mut scene()].map(|stage| {
            stage.set_position(1, position);
            [RED, BLUE, [127, 127, 255], WHITE].map(|colour| stage.touches_colour(1, colour, None))
        });
        assert_eq!(seen, fresh, "at {position:?}");
        seen.into_iter().for_each(|answer| answers[usize::from(answer)] += 1);
    }
    assert!(answers.iter().all(|count| *count > 100), "{answers:?}");
}

#[test]
fn skipping_clear_parts_changes_no_touch() {
    let ring = drawing(r#"<circle cx="20" cy="20" r="17" fill="none" stroke="blue"/>"#);
    let mut stage =
        stage(&[ring, png(31, 17, |x, y| [0, 0, 0, u8::from((x * 7 + y * 3) % 13 == 0)])]);
    let mut answers = [0; 2];
    for step in (0..400).map(f64::from) {
        stage.set_direction_and_scale(0, step * 45.0, [40.0 + step % 7.0 * 60.0; 2]);
        stage.set_direction_and_scale(1, step * 31.0, [100.0 - step % 3.0 * 100.0 / 1.5, 100.0]);
        stage.set_position(1, [step * 13.0 % 70.0 - 35.0, step * 7.0 % 50.0 - 25.0]);
        let figures = [0, 1].map(|id| stage.figure(id).unwrap());
        let region = figures[0]
            .placement
            .bounds()
            .on_stage()
            .unwrap()
            .overlap(figures[1].placement.bounds().snapped());
        let both = figures.map(|figure| figure.silhouette(&stage.art).unwrap());
        let expected = region.is_some_and(|it| {
            it.grid().points().any(|point| both.iter().all(|it| it.covers(point)))
        });
        assert_eq!(stage.touches_drawables(0, &[1]), expected, "{step}");
        answers[usize::from(expected)] += 1;
    }
    assert!(answers.iter().all(|count| *count > 30), "{answers:?}");
}

#[test]
fn a_crowded_stage_looks_like_its_sprites_stamped_in_turn() {
    let mut stage = stage(&[disc(), square("red")]);
    let mut stamped = stage.clone();
    for id in 0..40 {
        for stage in [&mut stage, &mut stamped] {
            stage.create(id, Layer::Sprite);
            stage.set_skin(id, Skin(id % 2));
            stage.set_direction_and_scale(id, f64::from(id * 17), [700.0; 2]);
            stage.set_position(id, [f64::from(id * 53 % 400) - 200.0, 0.0]);
            stage.set_effect(id, Effect::Ghost, 60.0);
        }
        stamped.pen_stamp(id);
        stamped.set_visible(id, false);
    }
    let [crowded, expected] = [&mut stage, &mut stamped].map(shot);
    for (x, y) in (0..480 * 360).map(|index| (index % 480, index / 480)) {
        let parts = crowded.pixel(x, y).into_iter().zip(expected.pixel(x, y));
        assert!(parts.into_iter().all(|(one, other)| one.abs_diff(other) <= 3), "{x}, {y}");
    }
}

#[test]
fn bitmaps_turn_and_flip() {
    let halves = png(40, 40, |x, _| if x < 20 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let mut stage = stage(&[halves]);
    let row = |picture: Picture| [229, 230, 249, 250].map(|x| picture.pixel(x, 180));
    assert_eq!(row(shot(&mut stage)), [WHITE, RED, BLUE, WHITE]);
    stage.set_direction_and_scale(0, 90.0, [-100.0, 100.0]);
    assert_eq!(row(shot(&mut stage)), [WHITE, BLUE, RED, WHITE]);
    stage.set_direction_and_scale(0, 180.0, [100.0; 2]);
    assert_eq!(shot(&mut stage).pixel(245, 175), RED);
}

#[test]
fn the_pen_draws_stamps_and_erases_apart_from_its_clones() {
    let mut stage = stage(&[square("red")]);
    stage.set_visible(0, false);
    stage.pen_stamp(0);
    let mut fork = stage.clone();
    stage.pen_line(BLUE_PEN, [-100.0, 0.0], [100.0, 0.0]);
    let picture = shot(&mut stage);
    assert_eq!([178, 179, 180, 210].map(|y| picture.pixel(240, y)), [RED, BLUE, RED, WHITE]);
    stage.pen_clear();
    assert_eq!(shot(&mut stage).pixel(240, 179), WHITE);
    assert_eq!(shot(&mut fork).pixel(240, 179), RED);

    let mut forgetful = Stage::new(Arc::clone(&stage.art), false);
    forgetful.pen_line(BLUE_PEN, [0.0; 2], [0.0; 2]);
    assert_eq!(shot(&mut forgetful).pixel(240, 179), WHITE);
}

#[test]
fn a_long_queue_of_marks_loses_none() {
    let mut stage = stage(&[drawing("")]);
    stage.pen_line(BLUE_PEN, [0.0; 2], [0.0; 2]);
    for _ in 0..=limits::QUEUED_MARKS {
        stage.pen_line(BLUE_PEN, [9.0, 0.0], [9.0, 0.0]);
    }
    let picture = shot(&mut stage);
    assert_eq!([240, 241, 249].map(|x| picture.pixel(x, 179)), [BLUE, WHITE, BLUE]);
}

#[test]
fn a_bubble_follows_its_owner_and_takes_clicks_but_no_touches() {
    let mut stage = stage(&[square("red")]);
    let silent = shot(&mut stage);
    stage.create(1, Layer::Sprite);
    stage.set_bubble(1, 0, SpeechKind::Say, "<Hi> &");
    let picture = shot(&mut stage);
    assert!((270..320).any(|x| picture.pixel(x, 128)[0] < 200), "the text shows");
    assert_eq!(stage.pick([290.0, 128.0]), Some(1));
    assert!(!stage.touches_drawables(0, &[1]));
    stage.set_position(0, [200.0, 0.0]);
    assert_eq!(stage.pick([390.0, 128.0]), Some(1));
    stage.destroy(1);
    stage.set_position(0, [0.0; 2]);
    assert_eq!(shot(&mut stage), silent);
    let asking = Trimmings { question: Some(String::new()), ..Trimmings::default() };
    assert_ne!(stage.screenshot(&asking), silent);
}

#[test]
fn monitors_show_the_state() {
    let file = project(&[drawing("")], |saved| {
        saved["targets"][0]["variables"] = json!({"v": ["score", 0]});
        saved["targets"][0]["lists"] = json!({"l": ["body", []]});
        saved["monitors"] = json!([
            {"id": "v", "opcode": "data_variable", "mode": "large", "x": 300, "y": 100, "visible": true},
        ]);
    });
    let mut stage = Stage::new(Arc::new(Art::new(&file).unwrap()), false);
    let with_score = |stage: &mut Stage, score: i32| {
        let read = |monitor: std::borrow::Cow<scratchproof_sb3::model::Monitor>| {
            let content = match monitor.id.as_str() {
                "v" => Content::Large(score.to_string()),
                _ => Content::List { first_items: vec!["1".into()], length: 1, size: [0.0; 2] },
            };
            Reading::new(&monitor, "body".into(), content)
        };
        let monitors = stage.shown_monitors().iter().map(read).collect();
        stage.screenshot(&Trimmings { monitors, question: None })
    };
    assert_eq!(with_score(&mut stage, 1).pixel(304, 112), [0xff, 0x8c, 0x1a]);
    assert_ne!(with_score(&mut stage, 1), with_score(&mut stage, 2));
    stage.show_monitor("v", false);
    stage.show_monitor("l", true);
    let picture = with_score(&mut stage, 1);
    assert_eq!([picture.pixel(304, 112), picture.pixel(90, 38)], [WHITE, [0xff, 0x66, 0x1a]]);
}

#[test]
fn absurd_numbers_and_unknown_ids_leave_the_stage_usable() {
    let mut stage = stage(&[disc(), png(2, 2, |_, _| [9; 4])]);
    let before = shot(&mut stage);
    for number in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -1e30, 1e-300, 0.0] {
        for id in [0, 1, 7, u32::MAX] {
            let mut stage = stage.clone();
            stage.create(u32::MAX, Layer::Sprite);
            stage.create(2, Layer::Sprite);
            stage.set_bubble(2, id, SpeechKind::Think, "\0\u{ffff}");
            let query = |stage: &mut Stage| {
                stage.fenced_position(id, [number; 2]);
                stage.bounds(id);
                stage.pen_stamp(id);
                stage.touches_drawables(id, &[0, 1, 7]);
                stage.touches_colour(id, RED, None);
                stage.touches_point(id, [number; 2]);
                stage.pick([number; 2]);
            };
            for &effect in Effect::ALL {
                stage.set_effect(id, effect, number);
            }
            query(&mut stage);
            stage.set_direction_and_scale(id, number, [number; 2]);
            stage.set_position(id, [number; 2]);
            stage.set_order(id, number, true);
            stage.pen_line(
                PenStroke { ink: [number; 4].into(), diameter: number },
                [0.0; 2],
                [number; 2],
            );
            query(&mut stage);
            assert_eq!(shot(&mut stage).width(), 480);
        }
    }
    assert_eq!(shot(&mut stage), before);
}
