struct Stack {
    size: usize,
}

impl Stack {
    fn size(&self) -> usize {
        self.size
    }
}

fn main() {
    println!("{}", Stack { size: 3 }.size());
}
