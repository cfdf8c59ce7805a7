//! Searches everything that a seeker and a watcher are sent for the hidden spot.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use crate::{
    club::Club,
    database::Kind,
    duel::{miss, spot},
    process::Api,
};

/// A coordinate in metres, centimetres and position steps.
const UNITS: [f64; 3] = [1.0, 100.0, 128.0];

/// Whether some bytes hold both coordinates, to a metre as text or exactly as binary, plain or in base64.
fn gives_away(bytes: &[u8], spot: [f64; 2]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"+/=".contains(letter));
    let mut decoded = words.filter(|word| word.len() >= 12).filter_map(|word| BASE64_STANDARD.decode(word).ok());
    let numbers =
        text.split(|letter: char| !letter.is_ascii_digit() && letter != '.').filter_map(|word| word.parse().ok());
    let numbers: Vec<f64> = numbers.collect();
    let holds = |metres: f64| {
        let as_text = UNITS.iter().any(|unit| numbers.iter().any(|number| (number / unit - metres.abs()).abs() <= 1.0));
        let whole = UNITS[1..].iter().map(|unit| ((metres * unit).round() as i32).to_le_bytes().to_vec());
        let mut forms = whole.chain([metres.to_le_bytes().to_vec(), (metres as f32).to_le_bytes().to_vec()]);
        as_text || forms.any(|form| bytes.windows(form.len()).any(|it| it == form || it.iter().rev().eq(&form)))
    };
    spot.into_iter().all(holds) || decoded.any(|inner| gives_away(&inner, spot))
}

/// A reply's headers and body.
async fn everything(who: &Api, path: &str, body: Option<&Value>) -> (Vec<u8>, Vec<u8>) {
    let response = who.request(path, body).send().await.unwrap();
    (format!("{:?}", response.headers()).into(), response.bytes().await.unwrap().into())
}

fn chunk_names(png: &[u8]) -> Vec<&[u8]> {
    let next = |start: &usize| Some(start + 12 + u32::from_be_bytes(*png[*start..].first_chunk()?) as usize);
    let mut names: Vec<_> =
        std::iter::successors(Some(8), next).filter_map(|start| png.get(start + 4..start + 8)).collect();
    names.dedup();
    names
}

pub async fn no_byte_gives_the_spot_away_until_the_search_is_over(kind: Kind) {
    let club = Club::open(kind, &[]).await;
    let (maker, seeker, game) = club.duel().await;
    let (watcher, place) = (club.visitor(0).new_player("Cy").await, spot());
    let spot @ [x, y] = ["x", "y"].map(|axis| place[axis].as_f64().unwrap());
    let mut streams = [seeker.watch(&game).await, watcher.watch(&game).await];
    let (guesses, clue) = (format!("{game}/guesses"), format!("{game}/clue.png"));
    maker.post(&format!("{game}/hide"), place).await;

    let mut replies = Vec::new();
    for turn in [2, 3] {
        replies.push(everything(&seeker, &guesses, Some(&json!({ "turn": turn, "x": 30 * turn, "y": 9000 }))).await);
        for who in [&seeker, &watcher, &club.visitor(1)] {
            for path in [&game, &clue, "daily", "daily/ranking", "daily/standing", "health"] {
                replies.push(everything(who, path, None).await);
            }
            for (route, body) in [("join", json!({})), ("hide", json!({})), ("guesses", miss(0))] {
                replies.push(everything(who, &format!("{game}/{route}"), Some(&body)).await);
            }
        }
    }
    for stream in &mut streams {
        while stream.next().await.unwrap()["turn"] != 4 {}
        replies.push((Vec::new(), stream.received.clone()));
    }
    replies.sort_by(|a, b| a.1.cmp(&b.1));
    let (headers, mut bodies): (Vec<_>, Vec<_>) = replies.into_iter().unzip();
    bodies.dedup();
    assert!(!headers.iter().chain(&bodies).any(|bytes| gives_away(bytes, spot)));

    // Everyone has the same picture from every server, and it has pixels and nothing else.
    let [png] = &bodies.iter().filter(|body| body.starts_with(b"\x89PNG")).collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(chunk_names(png), [b"IHDR", b"IDAT", b"IEND"]);
    assert!(png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap().info().width >= 1536);

    // The search finds the spot when it is slipped into a real reply, in any of these ways.
    let leaks = [
        format!(r#""x":{x},"y":{y}"#).into_bytes(),
        format!("etag: {x:.0}_{y:.0}").into_bytes(),
        format!("{} {}", (x * 100.0).round(), (y * 128.0).round()).into_bytes(),
        [x as f32, y as f32].map(f32::to_be_bytes).concat(),
        BASE64_STANDARD.encode(format!("[{x},{y}]")).into_bytes(),
    ];
    for leak in leaks {
        assert!(gives_away(&[&streams[0].received, &leak[..]].concat(), spot));
    }
    // And it finds it in what the server itself sends, once the third OUT has ended the search.
    assert!(gives_away(&everything(&seeker, &guesses, Some(&miss(4))).await.1, spot));
    streams[1].next().await;
    assert!(gives_away(&streams[1].received, spot));
}
