#[allow(dead_code)]
fn main() {
    let rate = || "closure";
    fn rate() -> &'static str {
        "function"
    }
    println!("{}", rate());
}
