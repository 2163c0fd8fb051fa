package shop;

import java.util.Optional;

public interface Coupons {
    Optional<Integer> percentOff(String code);
}
