fn main() {
    println!("{}", Bell.ring());
}

struct Bell;

impl Bell {
    fn ring(&self) -> &'static str {
        "ding"
    }
}
