//! Sorting by a number. Each use of the standard sorts adds 5 to 10 KB of code, and these share one.

/// Up to this many items are sorted by insertion.
const FEW: usize = 20;

/// Sorts from the least key up. Equal items keep their order.
pub fn by_key<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    if items.len() > FEW {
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
    let order = order(items.len(), count, &|at| key(&items[at]));
    follow(order, &mut |a, b| items.swap(a, b));
}

/// For each place, a number whose low half is where the item for that place stands.
#[inline(never)]
fn order(length: usize, count: usize, key: &dyn Fn(usize) -> u64) -> Vec<u128> {
    let mut order: Vec<u128> = (0..length).map(|at| u128::from(key(at)) << 64 | at as u128).collect();
    let front = if count < length { order.select_nth_unstable(count).0 } else { &mut order };
    front.sort_unstable();
    order
}

/// Swaps the items into an [`order`], one cycle at a time.
#[inline(never)]
fn follow(mut order: Vec<u128>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..order.len() {
        let mut at = first;
        loop {
            let from = std::mem::replace(&mut order[at], at as u128) as usize;
            if from == first || from == at {
                break;
            }
            swap(at, from);
            at = from;
        }
    }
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
