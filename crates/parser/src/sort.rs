//! Sorting by a number. Each use of the standard sorts adds 5 to 10 KB of code, and these share one.

/// Up to this many items are sorted by insertion.
const FEW: usize = 20;

/// Sorts from the least key up. Equal items keep their order.
pub fn by_key<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    if items.len() > FEW && !items.is_sorted_by_key(&key) {
        return least_first(items, items.len(), key);
    }
    for next in 1..items.len() {
        let (own, mut at) = (key(&items[next]), next);
        while at > 0 && key(&items[at - 1]) > own {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

/// Sorts the `count` least items to the front. The others follow in any order.
pub fn least_first<T>(items: &mut [T], count: usize, key: impl Fn(&T) -> u64) {
    let mut order = Vec::with_capacity(items.len());
    for (at, item) in items.iter().enumerate() {
        order.push(u128::from(key(item)) << 64 | at as u128);
    }
    sort_front(&mut order, count);
    // The low half of each number is where the item for that place stands.
    for first in 0..items.len() {
        let mut at = first;
        loop {
            let from = std::mem::replace(&mut order[at], at as u128) as usize;
            if from == first || from == at {
                break;
            }
            items.swap(at, from);
            at = from;
        }
    }
}

#[inline(never)]
fn sort_front(numbers: &mut [u128], count: usize) {
    let front = if count < numbers.len() { numbers.select_nth_unstable(count).0 } else { numbers };
    front.sort_unstable();
}

/// A key of 32 bits that puts the highest number first.
#[inline]
pub fn highest_first(number: f32) -> u64 {
    let bits = number.to_bits();
    (if number.is_sign_negative() { bits } else { bits ^ 0x7fff_ffff }).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::combine;

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        for length in 0..70 {
            let score = |at| (combine(combine(length, at), 1) % 13) as f32 - 6.5;
            let items: Vec<(f32, u64)> = (0..length).map(|at| (score(at), at)).collect();
            let (mut expected, mut whole, mut front) = (items.clone(), items.clone(), items);
            expected.sort_by(|a, b| b.0.total_cmp(&a.0));
            by_key(&mut whole, |item| highest_first(item.0));
            assert_eq!(whole, expected);
            least_first(&mut front, 9, |item| highest_first(item.0));
            assert!(front.iter().take(9).eq(expected.iter().take(9)));
            assert!(expected.iter().all(|item| front.contains(item)));
        }
    }
}
