fn main() {
    let mut later = Vec::new();
    for i in 0..2 {
        later.push(move || i);
    }
    for callback in later {
        println!("{}", callback());
    }
}
