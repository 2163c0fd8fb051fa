package shop;

import java.math.BigDecimal;

public record OrderEvent(String kind, long customerId, BigDecimal amount) {}
