package shop;

import java.math.BigDecimal;

public interface FraudCheck {
    /** From 0, which is harmless, to 100. */
    int risk(Customer customer, BigDecimal amount);
}
