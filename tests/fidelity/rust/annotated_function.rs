fn main() {
    println!("{}", double(21));
}

fn double(n: i32) -> i32 {
    2 * n
}
